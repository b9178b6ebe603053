package protocol

// The environment of `helper agent` has the limits of its container, in thousandths of
// a CPU and in bytes. Without a limit, the host gives what its node can allocate.
const (
	EnvCPULimit    = "AGENT_CPU_LIMIT"
	EnvMemoryLimit = "AGENT_MEMORY_LIMIT"
)

// DrainedFile, in AgentDir, has a line for each pod of a Deployment whose Node is drained.
// `helper agent-ready` fails in those pods, so a scale-down removes them and no others.
const DrainedFile = "drained"
