package protocol

// Backup takes one snapshot, with KeysDir and StateDir, and prunes older ones.
type Backup struct {
	Dir     string `json:"dir"`
	WorkDir string `json:"workDir"`
	Cluster string `json:"cluster"`
	Keep    int    `json:"keep"`

	// One of these is set. etcd's credentials are in EtcdDir.
	EtcdURL      string `json:"etcdURL,omitempty"`
	SQLiteVolume string `json:"sqliteVolume,omitempty"`
}

// Restore unpacks a snapshot into restored/ on a volume.
type Restore struct {
	Dir      string `json:"dir"`
	WorkDir  string `json:"workDir"`
	Snapshot string `json:"snapshot"`
	Cluster  string `json:"cluster"`

	Datastore string `json:"datastore"`
	Volume    string `json:"volume"`
	Member    string `json:"member,omitempty"`
	PeerURL   string `json:"peerURL,omitempty"`

	// Secret takes the result, as it holds keys: `error`, or else `snapshot`,
	// `keys.<entry>` and `state.<entry>`.
	Secret string `json:"secret"`
}
