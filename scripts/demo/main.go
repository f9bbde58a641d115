// Command demo serves a gallery of the built-in effects, and the small games of web/demo, to this machine alone.
// It runs from the repository's root, as `make demo`.
package main

import (
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"strconv"
	"time"
)

func main() {
	port := flag.Int("port", 8080, "the `port` to listen on, or 0 for any that is free")
	flag.Parse()
	if err := serve(*port); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func serve(port int) error {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return fmt.Errorf("%w; choose another port with: make demo PORT=8081", err)
	}
	fmt.Printf("Open http://%s/ in a browser. Ctrl+C ends the demo.\n", listener.Addr())
	demos := site{folder: "web/demo", export: exportWith("bin/mote")}
	server := http.Server{Handler: demos.handler(), ReadHeaderTimeout: time.Minute}
	return server.Serve(listener)
}
