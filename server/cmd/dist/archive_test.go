package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"testing"
)

func TestArchivesUnpackToTheirFiles(t *testing.T) {
	files := []file{{"linnet", 0o755, []byte("program")}, {"docs/api.md", 0o644, []byte("page")}}
	for name, format := range map[string]struct {
		write func(string, []file) ([]byte, error)
		read  func([]byte) ([]file, error)
	}{"tar.gz": {tarball, untar}, "zip": {zipFile, unzip}} {
		archive, err := format.write("top", files)
		if err != nil {
			t.Fatal(name, err)
		}
		got, err := format.read(archive)
		if err != nil || !slices.EqualFunc(got, files, func(a, b file) bool {
			return a.path == "top/"+b.path && a.mode == b.mode && bytes.Equal(a.content, b.content)
		}) {
			t.Errorf("%s holds %v: %v", name, got, err)
		}
	}
}

func TestDocsAreFound(t *testing.T) {
	docs, err := readDocs(os.DirFS("../../.."))
	for _, path := range []string{"LICENSE", "README.md", "docs/configuration.md"} {
		if !slices.ContainsFunc(docs, func(f file) bool { return f.path == path && len(f.content) > 0 }) {
			t.Errorf("%s is missing: %v", path, err)
		}
	}
}

func untar(archive []byte) (files []file, _ error) {
	packed, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return nil, err
	}
	for entries := tar.NewReader(packed); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return files, nil
		}
		if err != nil {
			return nil, err
		}
		content, err := io.ReadAll(entries)
		if err != nil {
			return nil, err
		}
		files = append(files, file{header.Name, header.FileInfo().Mode(), content})
	}
}

func unzip(archive []byte) (files []file, _ error) {
	entries, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return nil, err
	}
	for _, entry := range entries.File {
		content, err := fs.ReadFile(entries, entry.Name)
		if err != nil {
			return nil, err
		}
		files = append(files, file{entry.Name, entry.Mode(), content})
	}
	return files, nil
}
