package cluster

// Access says who can reach a cluster, and what is kept of their requests.
type Access struct{}
