package dev.sameworld.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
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

/** The manual's Java blocks are the members of one class, which must compile and play. */
class ManualTest {
    private static final Pattern BLOCK = Pattern.compile("```java\n(.*?)```", Pattern.DOTALL);
    private static final String IMPORTS = """
            import static org.assertj.core.api.Assertions.assertThat;
            import dev.sameworld.*;
            import dev.sameworld.client.*;
            import dev.sameworld.testkit.*;
            import java.time.Duration;
            import java.util.Map;
            import java.util.concurrent.Callable;
            import java.util.function.*;
            """;

    @Test
    void examplesCompileAndTheirTestPasses(@TempDir Path folder) throws Exception {
        StringBuilder members = new StringBuilder();
        for (String page : List.of("guide.md", "client.md", "testing.md", "saving.md", "players.md")) {
            BLOCK.matcher(Files.readString(Path.of("../docs", page)))
                    .results()
                    .forEach(block -> members.append(block.group(1)));
        }
        Path source = Files.writeString(folder.resolve("Siege.java"), IMPORTS + "class Siege {\n" + members + "}");
        ByteArrayOutputStream errors = new ByteArrayOutputStream();

        int status = ToolProvider.getSystemJavaCompiler().run(null, null, errors, "-proc:none", source.toString());

        assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            Method test = loader.loadClass("Siege").getDeclaredMethod("bombHurtsThoseNearIt");
            test.setAccessible(true);
            test.invoke(null);
        }
    }
}
