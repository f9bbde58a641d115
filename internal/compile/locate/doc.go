// Package locate tells the editor where nodes stand in the world and what forces do there, from the code that the step uses.
package locate
