// Package window tests the built program from outside: xdotool works its real window, and the files that it
// saves are checked. Its tests have the build tag "window", and `make test-ui` runs them.
package window
