// Package packaging holds what is installed beside the program, and the script that installs it.
package packaging
