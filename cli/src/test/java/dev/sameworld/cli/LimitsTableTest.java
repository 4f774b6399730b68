package dev.sameworld.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.Limits;
import dev.sameworld.server.internal.config.Setting;
import dev.sameworld.server.internal.config.Settings;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the table in docs/limits.md to the code. It lives in this module, as the only one that sees all the others. */
class LimitsTableTest {
    private static final Pattern SETTING = Pattern.compile("`(\\w+)`");
    private static final Pattern NAMED_LIKE_A_LIMIT =
            Pattern.compile("(?:int|long|double|Duration|const) ((?:MAX|MOST|LONGEST)_[A-Z_]+) =");

    private record Row(String limit, String usual, String setting) {}

    private final List<Row> rows = Files.readAllLines(Path.of("../docs/limits.md")).stream()
            .dropWhile(line -> !line.startsWith("|---"))
            .skip(1)
            .takeWhile(line -> line.startsWith("|"))
            .map(line -> line.split("\\|", -1))
            .map(cells -> new Row(cells[1].strip(), cells[2].strip(), cells[3].strip()))
            .toList();
    private final List<String> sources = Files.readAllLines(Path.of("src/test/resources/limits.txt"));
    private final Figures code = new Figures();

    LimitsTableTest() throws IOException {}

    private static Stream<Method> settings() {
        return Stream.of(Limits.class.getDeclaredMethods())
                .filter(method -> method.getParameterCount() == 0 && Modifier.isPublic(method.getModifiers()));
    }

    private static Optional<Method> settingOf(Row row) {
        Matcher name = SETTING.matcher(row.setting());
        return settings()
                .filter(method -> name.matches() && method.getName().equals(name.group(1)))
                .findFirst();
    }

    @Test
    void everySettingHasItsDefaultAndItsKey() throws ReflectiveOperationException {
        for (Method setting : settings().toList()) {
            Object usual = setting.invoke(Limits.DEFAULT);
            Row row = rows.stream()
                    .filter(each -> settingOf(each).equals(Optional.of(setting)))
                    .findFirst()
                    .orElse(null);
            String key = setting.getName().replaceAll("([A-Z])", "_$1").toLowerCase(Locale.ROOT);

            assertThat(row).as("a row for " + setting.getName()).isNotNull();
            assertThat(Figures.in(row.usual()))
                    .as(row.limit())
                    .isEqualTo(
                            usual.equals(Long.MAX_VALUE) ? List.of() : List.of(Figures.of(setting.getName(), usual)));
            assertThat(Settings.all())
                    .extracting(Setting::key)
                    .contains("limits." + key + (usual instanceof Duration ? "_seconds" : ""));
        }
    }

    @Test
    void everyOtherFigureIsTheCodes() {
        List<Row> fixed = rows.stream()
                .filter(row ->
                        settingOf(row).isEmpty() && !Figures.in(row.usual()).isEmpty())
                .toList();
        List<String[]> lines = sources.stream()
                .filter(line -> line.contains(" | "))
                .map(line -> line.split(" \\| ", 2))
                .toList();

        for (int i = 0; i < Math.min(fixed.size(), lines.size()); i++) {
            assertThat(fixed.get(i).limit()).as("the next line of limits.txt").startsWith(lines.get(i)[0]);
            assertThat(Figures.in(fixed.get(i).usual()))
                    .as(fixed.get(i).limit())
                    .isEqualTo(Stream.of(lines.get(i)[1].split(", "))
                            .flatMap(twins -> agreed(twins).stream())
                            .toList());
        }
        assertThat(lines).hasSameSizeAs(fixed);
    }

    private List<Long> agreed(String twins) {
        Set<List<Long>> figures = Stream.of(twins.split(" = ")).map(code::at).collect(Collectors.toSet());
        assertThat(figures).as(twins).hasSize(1);
        return figures.iterator().next();
    }

    @Test
    void everyConstantThatIsNamedLikeALimitHasARowOrIsSaidToNeedNone() throws IOException {
        Set<String> known =
                sources.stream().flatMap(line -> Stream.of(line.split("[ ,]+"))).collect(Collectors.toSet());
        List<String> missing = new ArrayList<>();
        for (Path file : code.files) {
            String owner = file.getFileName().toString().replaceAll("java$", "").replaceAll("js$", "js:");
            if (!file.startsWith("../cli")) {
                NAMED_LIKE_A_LIMIT
                        .matcher(Files.readString(file))
                        .results()
                        .forEach(found -> missing.add(owner + found.group(1)));
            }
        }
        missing.removeAll(known);

        assertThat(missing)
                .as("constants to add to docs/limits.md, or to the end of limits.txt")
                .isEmpty();
    }
}
