package redirect

import (
	"strings"

	"github.com/linnetlinks/linnet/server/links/domain"
)

// codeInPath returns the part of a path that names a code.
func codeInPath(path string, on *domain.Domain) string {
	path = domain.TrimBasePath(on.Path, path)
	if address, ok := strings.CutPrefix(path, "/l/"); ok {
		return address
	}
	return strings.TrimPrefix(path, "/")
}

// findTarget sets v.target. A trailing plus asks for a preview, unless it is part of the code, as it can be in an
// imported one.
func (v *request) findTarget() error {
	err := v.lookUp()
	address, hasPlus := strings.CutSuffix(v.address, "+")
	if !hasPlus || v.target != nil {
		return err
	}
	v.address = address
	v.preview = true
	v.target, _ = v.Resolver.Cached(v.domain.Name, address)
	if v.target != nil {
		return nil
	}
	if err != nil { // Do not make the visitor wait for the database a second time.
		return err
	}
	return v.lookUp()
}

// lookUp resolves v.address. It uses only the cache for a client that has asked for too many unknown codes.
func (v *request) lookUp() (err error) {
	var known bool
	v.target, known = v.Resolver.Cached(v.domain.Name, v.address)
	if known || v.domain.Retired {
		return nil
	}
	err = v.Limits.Misses.Check(v.source())
	if err == nil {
		v.target, err = v.Resolver.Resolve(v.context(), v.domain.Name, v.address)
	}
	return err
}
