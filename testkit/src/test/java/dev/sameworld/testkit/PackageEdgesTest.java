package dev.sameworld.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Bytes;
import dev.sameworld.Content;
import dev.sameworld.ContentPin;
import dev.sameworld.ContentSource;
import dev.sameworld.Tx;
import dev.sameworld.internal.content.Manifest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The limits on what a content package holds. */
@Tag("edges")
class PackageEdgesTest {
    private static final String HASH = Manifest.hashOf(new byte[0]);

    /** Its files share one mebibyte, as the most that rules may read is more than this heap. */
    private record Repetitive(Map<String, Long> files, Bytes mebibyte) implements Content {
        static Repetitive of(int bytes) {
            Map<String, Long> files = new HashMap<>(Map.of("rest", (long) (bytes % (1 << 20))));
            IntStream.range(0, bytes >> 20).forEach(i -> files.put("part" + i, 1L << 20));
            return new Repetitive(files, Bytes.copyOf(new byte[1 << 20]));
        }

        @Override
        public ContentPin pin() {
            return new ContentPin("art", "1", HASH, "");
        }

        @Override
        public Bytes read(String path) {
            return path.equals("rest") ? Bytes.copyOf(new byte[files.get(path).intValue()]) : mebibyte;
        }
    }

    private static void pack(String path) {
        Content.of("art", "1", Map.of(path, Bytes.EMPTY));
    }

    private static Manifest parse(String members) {
        String json = "{'format': 1, 'name': 'art', 'version': '1', " + members + "}";
        return Manifest.parse(json.replace('\'', '"').getBytes(UTF_8), "art", "1");
    }

    private static List<Manifest.Entry> files(int count, String folder) {
        return IntStream.range(0, count)
                .mapToObj(i -> new Manifest.Entry(folder + (100_000 + i), 0, HASH))
                .toList();
    }

    @TestFactory
    Stream<DynamicTest> packages() {
        String folders = ("a".repeat(249) + "/").repeat(4);
        return Stream.of(
                Edge.at("a name", 64, "up to 64", length -> Content.of("a".repeat(length), "1", Map.of())),
                Edge.at("a version", 64, "up to 64", length -> Content.of("a", "1".repeat(length), Map.of())),
                Edge.at("a path", 1024, "over 1024 bytes", length -> pack(folders + "a".repeat(length - 1000))),
                Edge.at("its depth", 32, "32 names deep", depth -> pack("a/".repeat(depth - 1) + "a")),
                Edge.at("a name in it", 255, "over 255 bytes", length -> pack("a".repeat(length))),
                Edge.at("files", 65_536, "the most is 65536", count -> new Manifest("art", "1", files(count, ""))),
                Edge.at(
                        "a manifest's nesting",
                        32,
                        "less nesting",
                        depth -> parse("'files': [], 'a': " + "[".repeat(depth) + "]".repeat(depth))),
                Edge.between(
                        "a file",
                        1L << 40,
                        (1L << 40) + 1,
                        "2^40",
                        size -> parse("'files': [{'path': 'a', 'sha256': '" + HASH + "', 'size': " + size + "}]")),
                Edge.at("what rules may read", 256 << 20, "lacks the content package", bytes -> {
                    TestRoom room = TestRoom.of(Field.game()
                            .content("art", "1")
                            .contentFrom(ContentSource.of(Repetitive.of(bytes)))
                            .build());
                    room.join("ann");
                    assertThat(room.compute(Tx::content).read("part255").length())
                            .isEqualTo(1 << 20);
                }));
    }

    @Test
    @Tag("long")
    void largestManifestWithTheMostFilesIsWrittenAndRead() {
        List<Manifest.Entry> files = new ArrayList<>(files(65_536, "a".repeat(135) + "/"));
        int spare = (16 << 20) - new Manifest("art", "1", files).encode().length;
        for (int i = 0; i < spare; i++) {
            lengthen(files, i % files.size());
        }

        byte[] json = new Manifest("art", "1", files).encode();
        assertThat(json.length).isEqualTo(16 << 20);
        assertThat(Manifest.parse(json, "art", "1").files().size()).isEqualTo(65_536);

        lengthen(files, 0);
        assertThatThrownBy(new Manifest("art", "1", files)::encode).hasMessageContaining("over 16777216 bytes");
    }

    private static void lengthen(List<Manifest.Entry> files, int index) {
        files.set(index, new Manifest.Entry(files.get(index).path() + "b", 0, HASH));
    }

    /** As objects, each of these would take twenty times its bytes. */
    @Test
    @Tag("long")
    void largestManifestOfTinyValuesFits() {
        String tiny = "[" + "{},".repeat(((16 << 20) - 100) / 3) + "{}]";

        assertThat(parse("'files': [], 'later': " + tiny).files()).isEmpty();
        assertThatThrownBy(() -> parse("'files': " + tiny)).hasMessageContaining("more than a manifest can");
    }
}
