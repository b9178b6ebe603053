package snapshot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/disk"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/keyspace"
	"github.com/function-managed-cluster/function-managed-cluster/internal/helper/kine"
)

// FromSQLite reads the objects from a copy of kine's database, which works whether or not kine runs.
func FromSQLite(volume, workDir string) Lister {
	return func(ctx context.Context, visit keyspace.Visitor) (int64, error) {
		dir := filepath.Join(workDir, sqliteDir)
		defer os.RemoveAll(dir)
		if err := copySQLite(volume, dir); err != nil {
			return 0, err
		}
		return listSQLite(ctx, dir, visit)
	}
}

func listSQLite(ctx context.Context, dir string, visit keyspace.Visitor) (int64, error) {
	database, err := kine.Open(ctx, filepath.Join(dir, "state.db"))
	if err != nil {
		return 0, err
	}
	defer database.Close()
	if err := database.Each(ctx, visit); err != nil {
		return 0, err
	}
	return database.Revision(ctx)
}

// copySQLite copies a live database. The header of the write-ahead log changes whenever SQLite
// restarts the log. If the header is unchanged, a copy of the log holds every page that was written
// while the file was copied. Without a log, the file itself must be unchanged.
func copySQLite(volume, to string) error {
	database := filepath.Join(volume, "state.db")
	for range 10 {
		before, err := generation(database)
		if err != nil {
			return err
		}
		if err := errors.Join(os.RemoveAll(to), disk.CopyFile(database, filepath.Join(to, "state.db"))); err != nil {
			return err
		}
		if err := disk.CopyFile(database+"-wal", filepath.Join(to, "state.db-wal")); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if after, err := generation(database); err != nil || after == before {
			return err
		}
		time.Sleep(time.Second)
	}
	return errors.New("the database changed during every attempt to copy it")
}

func generation(database string) (string, error) {
	if log, err := os.Open(database + "-wal"); err == nil {
		defer log.Close()
		if header, err := io.ReadAll(io.LimitReader(log, 32)); err != nil || len(header) > 0 {
			return string(header), err
		}
	}
	info, err := os.Stat(database)
	if err != nil {
		return "", err
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano()), nil
}
