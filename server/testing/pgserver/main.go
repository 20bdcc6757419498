// Command pgserver gives the browser tests a throw-away PostgreSQL, which lasts until its standard input closes. It
// answers each command there with one line: "new" with the URL of a new database, and "halt" and "resume" with "done".
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"

	"github.com/linnetlinks/linnet/server/testing/apptest/pgtest"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	server, err := pgtest.Start("-c", "fsync=off")
	if err != nil {
		return err
	}
	defer server.Stop()
	commands := bufio.NewScanner(os.Stdin)
	for commands.Scan() {
		answer, err := obey(server, commands.Text())
		if err != nil {
			return err
		}
		fmt.Println(answer)
	}
	return commands.Err()
}

func obey(server *pgtest.Server, command string) (answer string, _ error) {
	switch command {
	case "new":
		return server.NewDatabase()
	case "halt":
		return "done", server.Halt()
	case "resume":
		return "done", server.Resume()
	default:
		return "", fmt.Errorf("unknown command %q", command)
	}
}
