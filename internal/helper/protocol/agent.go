package protocol

// These variables give `helper agent` the limits of its container, in millicores and in bytes. For
// a container without a limit, the downward API gives the node's allocatable amount.
const (
	EnvCPULimit    = "AGENT_CPU_LIMIT"
	EnvMemoryLimit = "AGENT_MEMORY_LIMIT"
)

// DrainedFile, in AgentDir, has a line for each pod of a Deployment whose Node is drained.
// `helper agent-ready` fails in those pods, so a scale-down removes them and no others.
const DrainedFile = "drained"
