// Package pgtest runs a throw-away PostgreSQL server on loopback, for tests and benchmarks.
package pgtest

import (
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	_ "github.com/lib/pq" // Registers the driver.
)

// ErrMissing means that PostgreSQL's server programs are not installed.
var ErrMissing = errors.New("PostgreSQL is not installed")

// Server is a running PostgreSQL.
type Server struct {
	dir        string
	port       int
	admin      *sql.DB
	supervisor *exec.Cmd
	stdin      io.WriteCloser // The supervisor's standard input.
	frozen     []int
	databases  atomic.Int64
}

// supervisorScript runs the server until its own standard input closes, which also
// happens when the process that started it crashes, and then cleans up. Each
// line of input starts the server again.
const supervisorScript = `
bin=$1 dir=$2 port=$3 primary=$4; shift 4
cd "$dir" || exit 1
if [ -n "$primary" ]; then
  "$bin/pg_basebackup" -d "$primary" -D data -R -c fast --no-sync >log 2>&1 || exit 1
else
  "$bin/initdb" -D data -U linnet -A trust -E UTF8 --locale=C --no-sync >log 2>&1 || exit 1
fi
while :; do
  "$bin/postgres" -D data -p "$port" -h 127.0.0.1 -k "" -c max_connections=300 "$@" >>log 2>&1 </dev/null &
  server=$!
  trap '' INT TERM
  read -r _ || break
  wait "$server"
done
[ -e data/postmaster.pid ] && kill -QUIT "$server" && kill -CONT "$server"
wait "$server"; cd / && rm -rf "$dir"`

// Start starts a server with the given extra arguments, such as "-c", "fsync=off".
func Start(args ...string) (*Server, error) { return start("", args) }

func start(primary string, args []string) (*Server, error) {
	bin, err := binDir()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "linnet-postgres-")
	if err != nil {
		return nil, err
	}
	s := &Server{dir: dir}
	s.port, err = FreePort()
	if err != nil {
		return nil, err
	}
	command := append([]string{"sh", "-c", supervisorScript, "sh", bin, dir, strconv.Itoa(s.port), primary}, args...)
	if os.Geteuid() == 0 {
		// PostgreSQL refuses to run as root.
		const nobody = 65534
		if err := os.Chown(dir, nobody, nobody); err != nil {
			return nil, err
		}
		command = append([]string{"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"}, command...)
	}
	s.supervisor = exec.Command(command[0], command[1:]...)
	s.stdin, err = s.supervisor.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := s.supervisor.Start(); err != nil {
		return nil, err
	}
	s.admin, err = sql.Open("postgres", s.url("postgres"))
	if err != nil {
		return nil, err
	}
	if err := s.await("start", func() bool { return s.admin.Ping() == nil }); err != nil {
		s.Stop()
		return nil, err
	}
	return s, nil
}

func (s *Server) await(what string, done func() bool) error {
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			log, _ := os.ReadFile(filepath.Join(s.dir, "log"))
			return fmt.Errorf("PostgreSQL did not %s:\n%s", what, log)
		}
	}
	return nil
}

func binDir() (string, error) {
	if initdb, err := exec.LookPath("initdb"); err == nil {
		initdb, err = filepath.EvalSymlinks(initdb) // The other programs may not be linked into PATH.
		return filepath.Dir(initdb), err
	}
	out, err := exec.Command("pg_config", "--bindir").Output()
	bin := strings.TrimSpace(string(out))
	if _, statErr := os.Stat(filepath.Join(bin, "initdb")); err != nil || statErr != nil {
		return "", ErrMissing
	}
	return bin, nil
}

// FreePort returns a loopback port that nothing listens on. A connection to it is left in TIME_WAIT, so that for a
// minute the system picks it for no other test. A server that asks for it by number can still have it.
func FreePort() (int, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	defer listener.Close()
	client, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		return 0, err
	}
	defer client.Close()
	accepted, err := listener.Accept()
	if err != nil {
		return 0, err
	}
	// The side that closes first is the one that waits.
	return listener.Addr().(*net.TCPAddr).Port, accepted.Close()
}

func (s *Server) url(database string) string {
	return fmt.Sprintf("postgres://linnet@127.0.0.1:%d/%s?sslmode=disable", s.port, database)
}

// NewDatabase returns the URL of a new, empty database.
func (s *Server) NewDatabase() (string, error) { return s.CopyDatabase(s.url("template0")) }

// CopyDatabase returns the URL of a copy of one of the server's databases, to which nobody may be connected.
func (s *Server) CopyDatabase(address string) (string, error) {
	original, err := url.Parse(address)
	if err != nil {
		return "", err
	}
	name := fmt.Sprintf("linnet_%d", s.databases.Add(1))
	_, err = s.admin.Exec("CREATE DATABASE " + name + " TEMPLATE " + path.Base(original.Path))
	return s.url(name), err
}

// Stop stops the server and removes its files.
func (s *Server) Stop() {
	_ = s.Thaw() // A process that is gone needs no thawing.
	s.admin.Close()
	s.stdin.Close()
	_ = s.supervisor.Wait() // It fails only if the server never started.
}
