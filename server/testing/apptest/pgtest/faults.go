package pgtest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
)

// Port returns the port that the server listens on.
func (s *Server) Port() int { return s.port }

func (s *Server) postmaster() (pid int, _ error) {
	content, err := os.ReadFile(filepath.Join(s.dir, "data", "postmaster.pid"))
	if err != nil {
		return 0, err
	}
	_, err = fmt.Sscan(string(content), &pid)
	return pid, err
}

// signal goes through the shell, as package syscall lacks these signals on some systems.
func signal(name string, pids ...int) error {
	args := []string{"-c", `kill -s "$@"`, "sh", name}
	for _, pid := range pids {
		args = append(args, strconv.Itoa(pid))
	}
	return exec.Command("sh", args...).Run()
}

// Halt ends the server as a crash would, and keeps its files.
func (s *Server) Halt() error {
	pid, err := s.postmaster()
	if err != nil {
		return err
	}
	if err := signal("QUIT", pid); err != nil {
		return err
	}
	return s.await("stop", func() bool {
		_, err := s.postmaster()
		return errors.Is(err, os.ErrNotExist)
	})
}

// Resume starts a halted server.
func (s *Server) Resume() error {
	if _, err := io.WriteString(s.stdin, "\n"); err != nil {
		return err
	}
	return s.await("start again", func() bool { return s.admin.Ping() == nil })
}

// Freeze suspends all the server's processes, so that its connections stay open and silent.
func (s *Server) Freeze() error {
	ctx := context.Background()
	conn, err := s.admin.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	pid, err := s.postmaster()
	if err != nil {
		return err
	}
	// The postmaster is stopped first, so that it starts no process after the list is made.
	s.frozen = []int{pid}
	if err := signal("STOP", pid); err != nil {
		return err
	}
	rows, err := conn.QueryContext(ctx, `SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()`)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(&pid); err != nil {
			return err
		}
		s.frozen = append(s.frozen, pid)
	}
	return errors.Join(rows.Err(), signal("STOP", s.frozen...))
}

// Thaw undoes Freeze.
func (s *Server) Thaw() error {
	frozen := s.frozen
	s.frozen = nil
	if frozen == nil {
		return nil
	}
	return signal("CONT", frozen...)
}

// Standby starts a synchronous replica: from then on, every commit waits for it.
func (s *Server) Standby(args ...string) (*Server, error) {
	standby, err := start(s.url("postgres"), args)
	if err != nil {
		return nil, err
	}
	_, set := s.admin.Exec(`ALTER SYSTEM SET synchronous_standby_names = '*'`)
	_, reload := s.admin.Exec(`SELECT pg_reload_conf()`)
	err = errors.Join(set, reload)
	if err == nil {
		err = s.await("get a synchronous standby", func() (found bool) {
			const query = `SELECT true FROM pg_stat_replication WHERE sync_state = 'sync'`
			return s.admin.QueryRow(query).Scan(&found) == nil
		})
	}
	if err != nil {
		standby.Stop()
		return nil, err
	}
	return standby, nil
}

// Promote makes a standby take writes.
func (s *Server) Promote() error {
	_, err := s.admin.Exec(`SELECT pg_promote()`)
	return err
}
