// Command echo shows whether large packets cross a network.
//
//	echo serve              send back whatever comes to port 7, by TCP or UDP
//	echo tcp ADDRESS SIZE   send so many bytes, and expect them back
//	echo udp ADDRESS SIZE   the same with one datagram, which is never sent again
package main

import (
	"bytes"
	"errors"
	"io"
	"log"
	"net"
	"os"
	"strconv"
	"time"
)

func main() {
	var err error
	if len(os.Args) == 4 {
		err = send(os.Args[1], os.Args[2], os.Args[3])
	} else {
		err = serve()
	}
	if err != nil {
		log.Fatal(err)
	}
}

func send(network, address, length string) error {
	size, err := strconv.Atoi(length)
	if err != nil {
		return err
	}
	const patience = 15 * time.Second
	conn, err := net.DialTimeout(network, address, patience)
	if err != nil {
		return err
	}
	defer conn.Close()
	if err := conn.SetDeadline(time.Now().Add(patience)); err != nil {
		return err
	}
	sent, got := bytes.Repeat([]byte("0123456789"), size)[:size], make([]byte, size)
	go conn.Write(sent) //nolint:errcheck // the answer then fails to come
	if _, err := io.ReadFull(conn, got); err != nil {
		return err
	}
	if !bytes.Equal(sent, got) {
		return errors.New("the answer differs")
	}
	return nil
}

func serve() error {
	datagrams, err := net.ListenPacket("udp", ":7")
	if err != nil {
		return err
	}
	go func() {
		buffer := make([]byte, 1<<16)
		for {
			if size, from, err := datagrams.ReadFrom(buffer); err == nil {
				_, _ = datagrams.WriteTo(buffer[:size], from) // the sender notices a failure
			}
		}
	}()
	listener, err := net.Listen("tcp", ":7")
	if err != nil {
		return err
	}
	for {
		conn, err := listener.Accept()
		if err != nil {
			return err
		}
		go func() {
			defer conn.Close()
			_, _ = io.Copy(conn, conn) // the sender notices a failure
		}()
	}
}
