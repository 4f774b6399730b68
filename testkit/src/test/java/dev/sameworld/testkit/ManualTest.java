package dev.sameworld.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The manual's Java blocks are the members of classes, which must compile and play. */
class ManualTest {
    private static final Pattern BLOCK = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);
    private static final String IMPORTS = """
            import static org.assertj.core.api.Assertions.assertThat;
            import dev.sameworld.*;
            import dev.sameworld.client.*;
            import dev.sameworld.testkit.*;
            import java.io.IOException;
            import java.nio.file.Path;
            import java.time.Duration;
            import java.util.List;
            import java.util.Map;
            import java.util.concurrent.Callable;
            import java.util.function.*;
            """;

    @TempDir
    Path folder;

    @Test
    void examplesCompileAndTheirTestPasses() throws Exception {
        StringBuilder members = new StringBuilder();
        for (String page : List.of(
                "guide.md",
                "client.md",
                "testing.md",
                "saving.md",
                "players.md",
                "content.md",
                "recording.md",
                "matchmaking.md")) {
            blocks(page).forEach(members::append);
        }

        try (URLClassLoader loader = compile("Siege", members.toString())) {
            for (String name :
                    List.of("bombHurtsThoseNearIt", "siegeSurvivesFaults", "rushMakesOnlyTheRoomsThatItNeeds")) {
                Method test = loader.loadClass("Siege").getDeclaredMethod(name);
                test.setAccessible(true);
                test.invoke(null);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"prediction.md", "edits.md", "ownership.md", "grids.md", "simulation.md"})
    void eachGameOfAPageCompilesAndBuilds(String page) throws Exception {
        List<String> games = blocks(page);

        assertThat(games).isNotEmpty();
        for (String game : games) {
            try (URLClassLoader loader = compile("Example", game)) {
                loader.loadClass("Example").getConstructor().newInstance();
            }
        }
    }

    private static List<String> blocks(String page) throws IOException {
        return BLOCK.matcher(Files.readString(Path.of("../docs", page)))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    private URLClassLoader compile(String name, String members) throws IOException {
        Path source = Files.writeString(
                folder.resolve(name + ".java"), IMPORTS + "public class " + name + " {\n" + members + "}");
        ByteArrayOutputStream errors = new ByteArrayOutputStream();

        int status = ToolProvider.getSystemJavaCompiler().run(null, null, errors, "-proc:none", source.toString());

        assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
        return new URLClassLoader(new URL[] {folder.toUri().toURL()});
    }
}
