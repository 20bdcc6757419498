package e2e

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"testing"

	. "github.com/linnetlinks/linnet/server/testing/apptest"
	"github.com/linnetlinks/linnet/server/testing/apptest/needs"
)

// No linter has this rule. Declaring a variable there, as in "if err := f(); err != nil", is fine.
func TestConditionsHideNoAssignments(t *testing.T) {
	t.Parallel()
	files := token.NewFileSet()
	check := func(node ast.Node) bool {
		var init ast.Stmt
		switch statement := node.(type) {
		case *ast.IfStmt:
			init = statement.Init
		case *ast.SwitchStmt:
			init = statement.Init
		}
		if assignment, ok := init.(*ast.AssignStmt); init != nil && (!ok || assignment.Tok != token.DEFINE) {
			t.Errorf("%s: put this statement on a line of its own", files.Position(init.Pos()))
		}
		return true
	}
	for _, folder := range []string{"server", "graph"} {
		root := filepath.Join(needs.Root(), folder)
		Must(t, filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".go" {
				return err
			}
			file, err := parser.ParseFile(files, path, nil, parser.ParseComments)
			if err == nil && !ast.IsGenerated(file) {
				ast.Inspect(file, check)
			}
			return err
		}))
	}
}
