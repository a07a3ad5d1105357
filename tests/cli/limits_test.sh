#!/bin/sh
# Each limit, just past its edge: the refusal names it, within 1 GB and 5 s of a processor.
# shellcheck source=tests/support/shell.sh
. "$INLAY_SOURCE/tests/support/shell.sh"

is_sanitized && caps=: || caps='ulimit -v 1048576; ulimit -t 5'

# is_past LIMIT ARGUMENT...: inlay refuses, with the word "limit" and its value.
is_past() {
    value=$1
    shift
    exits 2 sh -c "$caps; exec inlay \"\$@\"" - "$@"
    errors | grep -q "limit.*\\b$value\\b" || fail "no limit of $value: $(errors | head -n 5)"
}

# rules_past LIMIT: the same for a small rule file with standard input after it.
rules_past() {
    { printf '[map]\nsize = 4x4\n[tile a]\n' && cat; } >r.ini
    is_past "$1" check r.ini
}

# repeat COUNT FORMAT: prints the format with each number from 1.
repeat() {
    awk -v count="$1" -v format="$2" 'BEGIN { for (i = 1; i <= count; i++) printf format, i, i }'
}

# A file that takes no room on the disk.
sparse() {
    dd if=/dev/null of="$1" bs=1 seek="$2" 2>/dev/null
}

test_the_size_of_a_map() {
    use coins.ini
    is_past 67108864 generate coins.ini --size 8192x8193
    is_past 1000000 generate coins.ini --size 1000001x1
    is_past 134217728 generate coins.ini --size 8192x5462 --set 'map.layers=a b c'
    is_past 32 generate coins.ini --set "map.layers=$(repeat 33 'l%d ')"
}

test_the_number_of_sections() {
    repeat 65535 '[tile t%d]\n' | rules_past 65535
    repeat 10001 '[count c%d]\nof = a\nis = 1\n' | rules_past 10000
    repeat 10001 '[region r%d]\nx = 1\n' | rules_past 10000
    repeat 32769 '[tile t%d]\nedges = e%d\n' | rules_past 32768
}

test_small_regions_of_a_large_map_stay_far_below_the_limit() {
    { printf '[map]\nsize = 8192x8192\n[tile a]\n' && repeat 8000 '[region r%d]\ny = %d\n'; } >r.ini
    exits 0 sh -c "$caps; exec inlay check r.ini"
}

test_the_size_of_a_piece() {
    printf '[piece p]\nshape = |%s|\n' "$(repeat 257 '*')" | rules_past 256
    { printf '[piece p]\nshape =\n' && repeat 257 '  |*|\n'; } | rules_past 256
    for piece in p q r; do
        printf '[piece %s]\nrotate = always\nmirror = always\nshape =\n' $piece
        repeat 171 "  |$(repeat 256 .)|\n"
    done | sed '1i glyph = .' | rules_past 1048576
}

test_numbers_in_rules() {
    printf 'index = 65535\n' | rules_past 65534
    printf 'weight = 1000000001\n' | rules_past 1000000000
    printf '[spacing]\nof = a\nat-least = 10001\n' | rules_past 10000
    printf '[near]\nof = a\nto = a\nwithin = 10001\n' | rules_past 10000
    printf '[count]\nof = a\nis = 1000000001\n' | rules_past 1000000000
}

test_the_depth_of_includes() {
    for depth in $(seq 33); do printf '[include]\nfile = %d.ini\n' $((depth + 1)) >"$depth.ini"; done
    use coins.ini
    mv coins.ini 34.ini
    is_past 32 check 1.ini
    exits 0 inlay check 2.ini
}

test_the_size_of_files() {
    use coins.ini
    sparse big.ini $((16 * 1048576 + 1))
    is_past '16 MiB' check big.ini
    sparse big.dlx $((64 * 1048576 + 1))
    is_past '64 MiB' cover big.dlx
    printf '[sketch]\nfile = big.txt\n' >>coins.ini
    sparse big.txt $((64 * 1048576 + 1))
    is_past '64 MiB' check coins.ini
    use coins.ini
    sparse big.csv $((256 * 1048576 + 1))
    is_past '256 MiB' check coins.ini big.csv
    repeat 1000000 '\n' | rules_past 1000000
}

test_the_area_of_an_image() {
    python3 - >big.png <<'END'
import struct, sys, zlib
def chunk(data):
    return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))
sys.stdout.buffer.write(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">II5B", 8192, 8193, 1, 0, 0, 0, 0))
                        + chunk(b"IDAT" + zlib.compress(bytes(1025 * 8193))) + chunk(b"IEND"))
END
    printf 'image = big.png\n' | rules_past 67108864
}

test_xml_and_json() {
    { echo '<tileset>' && repeat 64 '<a>'; } >deep.tsx
    is_past 64 import deep.tsx -o r.ini
    { echo '<tileset>' && repeat 1048576 '<a/>'; } >wide.tsx
    is_past 1048576 import wide.tsx -o r.ini
    { echo '{"tiles": [' && repeat 2097151 '[],' && echo '0]}'; } >wide.tsj
    is_past 2097152 import wide.tsj -o r.ini
    echo '<!DOCTYPE tileset [<!ENTITY a "b">]><tileset name="&a;"/>' >entity.tsx
    refuses 'entit' import entity.tsx -o r.ini
}

test_the_size_of_an_unpacked_layer() {
    use field.ini
    data=$(head -c $((12 * 8 * 4 + 1)) /dev/zero | gzip | base64 | tr -d '\n')
    sed "s|\"zlib\">.*<|\"gzip\">$data<|" "$source/fuzz/seeds/field-zlib.tmx" >m.tmx
    is_past 12x8 check field.ini m.tmx
}

test_the_size_of_a_picture() {
    use coins.ini
    is_past 256 generate coins.ini --scale 257
    is_past 4096 generate coins.ini --tile-size 4097
    is_past 4294967296 generate coins.ini --size 4096x4097 -o m.png
}

test_batches_threads_and_shards() {
    use coins.ini
    is_past 1000000 generate coins.ini --seed 0..1000000 -o '{seed}.txt'
    is_past 256 count coins.ini --threads 257
    is_past 1000000 count coins.ini --shard 1/1000001
}

test_the_size_of_a_matrix() {
    use field.ini
    is_past 8000000 compile field.ini --size 2000x2001
}

run_tests
