package doctor

import (
	"fmt"
	"io"

	"github.com/linnetlinks/linnet/server/platform/text"
)

type level string

const (
	levelOK      level = "ok"
	levelSkipped level = "skipped"
	levelWarning level = "WARNING"
	levelProblem level = "PROBLEM"
)

type finding struct {
	level        level
	text, advice string
}

// advise says what to do about a finding.
func (f *finding) advise(format string, args ...any) { f.advice = fmt.Sprintf(format, args...) }

// report holds the findings of one check. One without any is not printed.
type report struct {
	subject  string
	findings []*finding
}

func (r *report) add(level level, format string, args ...any) *finding {
	f := &finding{level: level, text: fmt.Sprintf(format, args...)}
	r.findings = append(r.findings, f)
	return f
}

func (r *report) ok(format string, args ...any)   { r.add(levelOK, format, args...) }
func (r *report) skip(format string, args ...any) { r.add(levelSkipped, format, args...) }

// warn is for what works for now, or may be intended.
func (r *report) warn(format string, args ...any) *finding {
	return r.add(levelWarning, format, args...)
}

// problem is for what does not work.
func (r *report) problem(format string, args ...any) *finding {
	return r.add(levelProblem, format, args...)
}

type printer struct {
	out                io.Writer
	problems, warnings int
}

func (p *printer) print(r report) {
	if len(r.findings) > 0 {
		fmt.Fprintln(p.out, r.subject)
	}
	for _, f := range r.findings {
		fmt.Fprintf(p.out, "  %-7s  %s\n", f.level, text.WithoutControls(f.text))
		if f.advice != "" {
			fmt.Fprintf(p.out, "  %-7s  %s\n", "", text.WithoutControls(f.advice))
		}
		switch f.level {
		case levelProblem:
			p.problems++
		case levelWarning:
			p.warnings++
		case levelOK, levelSkipped:
		}
	}
}

// finish prints the summary, or returns it as an error if there are problems.
func (p *printer) finish() error {
	fmt.Fprintln(p.out)
	if p.problems > 0 {
		return fmt.Errorf("found %s and %s", count(p.problems, "problem"), count(p.warnings, "warning"))
	}
	_, err := fmt.Fprintf(p.out, "Found no problems and %s.\n", count(p.warnings, "warning"))
	return err
}

func count(n int, noun string) string {
	switch n {
	case 0:
		return "no " + noun + "s"
	case 1:
		return "1 " + noun
	default:
		return fmt.Sprintf("%d %ss", n, noun)
	}
}
