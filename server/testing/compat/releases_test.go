package compat

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
)

// releaseList has a line for each release: its version and the checksum of its snapshot. It is a file, and not git's
// tags, so that the guards also work in a shallow clone or a source archive.
const releaseList = "releases.txt"

// The first release is commit 05f68530555503eca7a7b2d2c597cf7a1b64c1c9. Its checksum is repeated here, so that
// removing its line from the list does not let it be recorded again.
const (
	firstRelease         = "v1.0.0"
	firstReleaseChecksum = "f10eef91c736899d0d824945efa962e57293d8e672bc3a89ad0ee628719cea43"
)

var versionPattern = regexp.MustCompile(`^v\d+\.\d+\.\d+$`)

func snapshotDir(root, version string) string { return filepath.Join(root, "testdata", version) }

// readReleases returns the checksums in the list, by version.
func readReleases(root string) (map[string]string, error) {
	list, err := os.ReadFile(filepath.Join(root, releaseList))
	if err != nil {
		return nil, err
	}
	releases := map[string]string{}
	for line := range strings.Lines(string(list)) {
		fields := strings.Fields(line)
		if len(fields) != 2 || !versionPattern.MatchString(fields[0]) || releases[fields[0]] != "" {
			return nil, fmt.Errorf("%s: %q is not a new version and its checksum", releaseList, line)
		}
		releases[fields[0]] = fields[1]
	}
	return releases, nil
}

// checksum covers the names and contents of all files. It is the SHA-256 of what sha256sum prints for them.
func checksum(snapshot fs.FS) (string, error) {
	var names []string
	err := fs.WalkDir(snapshot, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	slices.Sort(names)
	var lines []byte
	for _, name := range names {
		content, err := fs.ReadFile(snapshot, name)
		if err != nil {
			return "", err
		}
		lines = fmt.Appendf(lines, "%x  %s\n", sha256.Sum256(content), name)
	}
	return fmt.Sprintf("%x", sha256.Sum256(lines)), nil
}

// checkSnapshots reports every snapshot that is missing, changed or not in the list.
func checkSnapshots(root string) error {
	releases, err := readReleases(root)
	if err != nil {
		return err
	}
	var errs []error
	for version, want := range releases {
		got, err := checksum(os.DirFS(snapshotDir(root, version)))
		if err != nil {
			errs = append(errs, fmt.Errorf("the snapshot of %s is missing or unreadable: %w", version, err))
		} else if got != want {
			errs = append(errs, fmt.Errorf("the snapshot of %s has changed: restore it as it was released", version))
		}
	}
	folders, err := filepath.Glob(snapshotDir(root, "v*"))
	for _, folder := range folders {
		if releases[filepath.Base(folder)] == "" {
			errs = append(errs, fmt.Errorf("%s is not listed in %s", folder, releaseList))
		}
	}
	return errors.Join(append(errs, err)...)
}

// checkNewRelease returns an error unless a snapshot may be recorded for the version.
func checkNewRelease(root, version string) error {
	if !versionPattern.MatchString(version) {
		return fmt.Errorf("%q is not a version such as v1.2.0", version)
	}
	releases, err := readReleases(root)
	if err != nil {
		return err
	}
	if releases[version] != "" || version == firstRelease {
		return fmt.Errorf("%s is released, so its snapshot is final", version)
	}
	return nil
}

// addRelease stores a snapshot and adds it to the list. It overwrites no file of another snapshot.
func addRelease(root, version string, snapshot fs.FS) error {
	if err := checkNewRelease(root, version); err != nil {
		return err
	}
	dir := snapshotDir(root, version)
	if err := os.CopyFS(dir, snapshot); err != nil {
		return err
	}
	sum, err := checksum(os.DirFS(dir))
	if err != nil {
		return err
	}
	list, err := os.ReadFile(filepath.Join(root, releaseList))
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(root, releaseList), fmt.Appendf(list, "%s %s\n", version, sum), 0o644)
}

func TestSnapshotsAreAsTheyWereReleased(t *testing.T) {
	Must(t, checkSnapshots("."))
	releases, err := readReleases(".")
	Must(t, err)
	Equal(t, releases[firstRelease], firstReleaseChecksum)
}

// rootWithRelease returns a folder, outside any git repository, in which v2.0.0 is released.
func rootWithRelease(t *testing.T) string {
	root := t.TempDir()
	write(t, nil, root, releaseList)
	Must(t, addRelease(root, "v2.0.0", fstest.MapFS{
		"schema.graphql":    {Data: []byte("type Query")},
		"sqlite/facts.json": {Data: []byte("{}")},
	}))
	Must(t, checkSnapshots(root))
	return root
}

func TestEveryChangeToASnapshotIsCaught(t *testing.T) {
	const facts = "testdata/v2.0.0/sqlite/facts.json"
	create := func(name, content string) func() error {
		return func() error { return os.WriteFile(name, []byte(content), 0o644) }
	}
	for _, c := range []struct {
		name   string
		change func() error
		want   string
	}{
		{"edited file", create(facts, "[]"), "has changed"},
		{"added file", create(facts+".new", ""), "has changed"},
		{"removed file", func() error { return os.Remove(facts) }, "has changed"},
		{"renamed file", func() error { return os.Rename(facts, facts+".old") }, "has changed"},
		{"removed snapshot", func() error { return os.RemoveAll("testdata/v2.0.0") }, "is missing"},
		{"removed testdata", func() error { return os.RemoveAll("testdata") }, "is missing"},
		{"removed line", create(releaseList, ""), "is not listed"},
		{"removed checksum", create(releaseList, "v2.0.0\n"), "is not a new version and its checksum"},
		{"repeated version", create(releaseList, "v2.0.0 a\nv2.0.0 b\n"), "is not a new version and its checksum"},
		{"removed list", func() error { return os.Remove(releaseList) }, releaseList},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Chdir(rootWithRelease(t))
			Must(t, c.change())
			Contains(t, fmt.Sprint(checkSnapshots(".")), c.want)
		})
	}
}

func TestOnlyANewVersionCanBeRecorded(t *testing.T) {
	root := rootWithRelease(t)
	snapshot := fstest.MapFS{"schema.graphql": {Data: []byte("type Other")}}
	for version, want := range map[string]string{
		"v2.0.0":      "is released",
		firstRelease:  "is released",
		"2.1.0":       "is not a version",
		"v2.1.0-rc.1": "is not a version",
	} {
		Contains(t, fmt.Sprint(addRelease(root, version, snapshot)), want)
	}
	Must(t, addRelease(root, "v2.1.0", snapshot))
	Must(t, checkSnapshots(root))
}
