package protocol

// Upload writes public documents to a bucket.
type Upload struct {
	BucketURL string     `json:"bucketURL"`
	WorkDir   string     `json:"workDir"`
	Documents []Document `json:"documents"`
}

// A Document is a file of JSON, with its path below the bucket's folder.
type Document struct {
	Path string `json:"path"`
	JSON string `json:"json"`
}
