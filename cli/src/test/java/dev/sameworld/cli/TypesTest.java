package dev.sameworld.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TypesTest {
    @TempDir
    Path folder;

    @Test
    void declaresTheGamesOwnTypesAndNoneOfTheEngines() {
        Run run = Run.of("types", "--class", "dev.sameworld.examples.plaza.Plaza");

        assertThat(run.out())
                .contains("    Rename: { readonly text: string };", "    Bot: {};", "    Rename: undefined;");
        assertThat(run.out()).noneMatch(line -> line.contains("$"));
    }

    @Test
    void namesStayText() throws IOException {
        Path schema = Files.writeString(folder.resolve("game.json"), """
                {"name": "g", "events": {"Said": {"fields": {"größe": {"type": "enum", "constants": ["a\\"; b", "c"]}}}}}""");

        assertThat(Run.of("types", "--schema", schema.toString()).out())
                .contains("    Said: { readonly \"größe\": \"a\\\"; b\" | \"c\" };");
    }

    @Test
    void replacesOnlyADeclarationFile() throws IOException {
        Path schema = Files.writeString(folder.resolve("game.json"), "{\"name\": \"g\"}");

        Run run = Run.of("types", "--schema", schema.toString(), "--out", schema.toString());

        assertThat(run.status()).isOne();
        assertThat(run.err()).singleElement().asString().contains("ends in .d.ts");
        assertThat(schema).hasContent("{\"name\": \"g\"}");
    }
}
