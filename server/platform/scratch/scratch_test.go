package scratch

import (
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestOnlyWhatDeadProcessesLeftIsRemoved(t *testing.T) {
	dir := t.TempDir()
	inUse, removeFolder, err := Folder(dir)
	must(t, err)
	open, removeFile, err := File(dir)
	must(t, err)
	defer removeFile()
	_, err = open.WriteString("upload")
	must(t, err)

	stays := map[string]bool{
		filepath.Base(inUse) + "/work":        true,
		folderPrefix + "new/" + lockName:      true,
		"restore-2026/work":                   true,
		folderPrefix + "killed/" + lockName:   false,
		folderPrefix + "killed/work":          false,
		folderPrefix + "oldEmpty/" + lockName: false,
		filePrefix + "killed":                 false,
	}
	for name := range stays {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		must(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
	}
	yesterday := time.Now().AddDate(0, 0, -1)
	must(t, os.Chtimes(filepath.Join(dir, folderPrefix+"oldEmpty"), yesterday, yesterday))
	must(t, os.Chtimes(inUse, yesterday, yesterday))

	RemoveAbandoned(dir)
	for name, want := range stays {
		if _, err := os.Stat(filepath.Join(dir, name)); (err == nil) != want {
			t.Errorf("%s: should stay: %t; got %v", name, want, err)
		}
	}
	if content, _ := io.ReadAll(io.NewSectionReader(open, 0, 10)); string(content) != "upload" {
		t.Errorf("the open file holds %q", content)
	}
	removeFolder()
	if _, err := os.Stat(inUse); err == nil {
		t.Error("the folder was not removed")
	}
}
