// Builds filters with bits-and-blooms. real-filters.test.js describes the files that it reads and writes.
package main

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"os"
	"strconv"
	"strings"

	"github.com/bits-and-blooms/bloom/v3"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func lines(path string) []string {
	return strings.Split(strings.TrimSuffix(string(must(os.ReadFile(path))), "\n"), "\n")
}

func write(name string, filter *bloom.BloomFilter, list string, encode func(string) []byte) {
	for _, line := range lines("members." + list) {
		filter.Add(encode(line))
	}
	var answers []byte
	for _, line := range lines("others." + list) {
		answer := byte('0')
		if filter.Test(encode(line)) {
			answer = '1'
		}
		answers = append(answers, answer)
	}
	check(os.WriteFile(name+".answers", answers, 0o644))
	file := must(os.Create(name + ".bin"))
	out := bufio.NewWriter(file)
	must(filter.WriteTo(out))
	check(out.Flush())
	check(file.Close())
}

func main() {
	text := func(line string) []byte { return []byte(line) }
	integer := func(line string) int64 { return must(strconv.ParseInt(line, 10, 64)) }
	create := func() *bloom.BloomFilter { return bloom.NewWithEstimates(20000, 0.02) }

	write("string", create(), "string", text)
	write("int32-be", create(), "int32", func(line string) []byte {
		return binary.BigEndian.AppendUint32(nil, uint32(integer(line)))
	})
	write("int64-be", create(), "int64", func(line string) []byte {
		return binary.BigEndian.AppendUint64(nil, uint64(integer(line)))
	})
	write("longer-array", bloom.FromWithM(make([]uint64, 3000), 160001, 6), "string", text)
	write("large", bloom.New(4_500_000_001, 6), "string", text)
	check(os.WriteFile("refused.bin", must(json.Marshal(create())), 0o644))
}
