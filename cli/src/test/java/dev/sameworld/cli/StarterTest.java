package dev.sameworld.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StarterTest {
    @TempDir
    Path folder;

    @Test
    void compilesWithNoWarningAndItsTestsPass() throws Exception {
        Path game = folder.resolve("gems");
        assertThat(Run.of("new", game.toString()).out()).contains("  java Dev.java");
        assertThat(game.resolve("mvnw")).isExecutable();

        try (URLClassLoader loader = compile(game)) {
            Constructor<?> fixture = loader.loadClass("game.server.RulesTest").getDeclaredConstructor();
            fixture.setAccessible(true);
            List<Method> tests = Stream.of(fixture.getDeclaringClass().getDeclaredMethods())
                    .filter(method -> method.isAnnotationPresent(Test.class))
                    .toList();
            assertThat(tests).hasSize(2);
            for (Method test : tests) {
                test.setAccessible(true);
                test.invoke(fixture.newInstance());
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"My Game!, my-game", "a<b>&$1, a-b-1", "___, game"})
    void gameIsNamedAfterWhatIsSafeInTheFoldersName(String given, String name) {
        Path game = folder.resolve(given);

        assertThat(Run.of("new", game.toString(), "--gradle").status()).isZero();

        assertThat(game.resolve("settings.gradle.kts")).content().contains("rootProject.name = \"" + name + "\"");
        assertThat(game.resolve("pom.xml")).doesNotExist();
    }

    @Test
    void leavesAFolderThatHasFilesAlone() throws IOException {
        Path notes = Files.writeString(folder.resolve("README.md"), "mine");

        for (Path taken : List.of(folder, notes)) {
            Run run = Run.of("new", taken.toString());

            assertThat(run.status()).isOne();
            assertThat(run.err()).singleElement().asString().endsWith("name a new or empty folder");
        }
        assertThat(folder.toFile().list()).containsExactly("README.md");
        assertThat(notes).hasContent("mine");
    }

    private URLClassLoader compile(Path game) throws IOException {
        Path classes = folder.resolve("classes");
        List<String> arguments = new ArrayList<>(List.of("-Werror", "-proc:none", "-d", classes.toString()));
        try (Stream<Path> files = Files.walk(game)) {
            files.map(Path::toString).filter(file -> file.endsWith(".java")).forEach(arguments::add);
        }
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, null, errors, arguments.toArray(String[]::new));
        assertThat(status).as(errors.toString(UTF_8)).isZero();
        return new URLClassLoader(
                new URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
    }
}
