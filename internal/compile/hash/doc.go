// Package hash gives each system a Recipe: a hash of all in the graph that decides its particles. Caches store recipes.
package hash
