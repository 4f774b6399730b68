package dev.sameworld.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Game;
import dev.sameworld.internal.game.GameDefinition;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaMistakesTest {
    /** Tests write JSON with single quotes. */
    static Game read(String json) throws IOException {
        return SchemaFile.read(new ByteArrayInputStream(json.replace('\'', '"').getBytes(UTF_8)));
    }

    @Test
    void exampleOfTheManualHasNone() throws IOException {
        String example = Files.readString(Path.of("../docs/serving.md"))
                .split("```json", -1)[1]
                .split("```", -1)[0];

        assertThat(GameDefinition.of(read(example)).schema().location()).containsExactly("Position", "x", "y");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'tickrate': 5                                      | .tickrate is not expected; there are only [name,
            'name': 'h'                                        | line 1, column
            'tickRate': '20x'                                  | .tickRate is "20x", but must be a whole number
            'tickRate': 0                                      | .tickRate is not allowed: tickRate must be from 1
            'sendRate': 7                                      | .sendRate is not allowed: a send rate of 7 does not divide
            'saved': 'yes'                                     | .saved is "yes", but must be true or false
            'dropGraceSeconds': '30s'                          | .dropGraceSeconds is "30s", but must be a number of seconds
            'capacity': 8                                      | .capacity is 8, but must be an object
            'rooms': ['a', '..']                               | .rooms[1] is not allowed: a room's name
            'host': true                                       | .host is true, but must be one of "elected", "reserved"
            'hostTimeoutSeconds': 3                            | .hostTimeoutSeconds needs a host
            'types': {'int': 'long'}                           | .types.int has the name of a built-in type
            'types': {'A': {'type': 'list', 'of': 'A'}}        | .types.A.of is a A inside another
            'types': {'A': 'B', 'B': {'type': 'enum'}}         | .types.B.constants is missing
            'components': {'A$': {}}                           | .components.A$ cannot name a type
            'components': {'A': {'smooth': true}}              | .components.A.smooth is not expected
            'components': {'A': {'type': 'int'}}               | .components.A.type is "int", but must be a record
            'components': {'A': {'type': 'int', 'fields': {}}} | .components.A.type contradicts "fields"
            'components': {'A': {}}, 'timers': {'A': {}}       | .timers.A uses the name A, as .components.A does
            'components': {'A': {}, 'B': {'formerly': ['A']}}  | .components.B uses the name A, as .components.A does
            'components': {'A': {'location': true}}            | .components.A.location has no number named x
            'components': {'A': {'visibleWithin': 5}}          | .components.A.visibleWithin needs a location
            'components': {'A': {'visibleWithin': 5, 'visibleEverywhere': true}} | .components.A.visibleWithin contradicts
            'components': {'A': {'spawnable': true}}           | .components.A.spawnable is true, but must be a whole number
            'components': {'A': {'spawnable': 0}}              | .components.A.spawnable is not allowed: a limit on spawns
            'components': {'A': {'spawnableByHost': 1}}        | .components.A.spawnableByHost needs a host
            'components': {'A': {'whenOwnerLeaves': 'toHost'}} | .components.A.whenOwnerLeaves needs a host
            'singletons': {'A': {'takeable': true}}            | .singletons.A.takeable is not expected
            'singletons': {'A': {'fields': {'n': 'byte'}, 'initial': {'n': 200}}} | .singletons.A.initial.n is 200, but must be
            'commands': {'A': {}}                              | .commands.A has nobody to run it
            'commands': {'A': {'athost': true}}                | .commands.A.athost is not expected
            'commands': {'A': {'atHost': true}}                | .commands.A.atHost needs a host
            'commands': {'A': {'fields': {'e': 'int'}, 'atOwner': 'e'}} | .commands.A.atOwner is "e", but must be the name of a field
            'commands': {'A': {'fields': {'e': 'entity'}, 'atOwner': 'e', 'atHost': true}} | .commands.A has both
            'host': 'elected', 'inputs': {'A': {}}             | .inputs.A has nobody to run it
            """)
    void mistakeIsOneLineThatStartsWithItsPlace(String members, String said) {
        assertThatThrownBy(() -> read("{'name': 'g', " + members + "}"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith(said)
                .hasMessageNotContaining("\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'number'                                  | ` is "number", but must be one of boolean, byte`
            ['A', 'B']                                | ` is ["A","B"], but must be a type's name`
            {'type': 'int', 'step': 1}                | .step is not expected; there are only [type, min, max, formerly]
            {'type': 'byte', 'max': 255}              | .max is 255, but must be from -128 to 127
            {'type': 'int', 'min': 5, 'max': 1}       | .max is 1, but must be from 5 to
            {'type': 'long', 'max': '9007199254740993'} | .max is "9007199254740993", but must be a number that a double holds
            {'type': 'Unit', 'max': 2}                | .max is 2, but must be a float from
            {'type': 'float', 'step': 0}              | .step has a step of 0.0
            {'type': 'enum', 'constants': ['A', 'A']} | .constants[1] repeats "A"
            {'type': 'set', 'of': 'angle'}            | ` has stepped keys`
            {'type': 'int', 'formerly': ['x']}        | ` was formerly x, which is still a field`
            """)
    void mistakeInAField(String type, String said) {
        assertThatThrownBy(() -> read("{'name': 'g', 'types': {'Unit': {'type': 'float', 'min': 0, 'max': 1}},"
                        + "'events': {'A': {'fields': {'x': " + type + "}}}}"))
                .hasMessageStartingWith(".events.A.fields.x" + said);
    }

    @Test
    void textOfTheFileCannotBreakTheLine() {
        assertThatThrownBy(() -> read("{'name': 'a\\nb'}"))
                .hasMessageStartingWith(".name")
                .hasMessageNotContaining("\n");
    }

    @Test
    void secondLocation() {
        assertThatThrownBy(() -> read("""
                {'name': 'g', 'types': {'V': {'type': 'record', 'fields': {'x': 'int', 'y': 'int'}}},
                 'components': {'A': {'type': 'V', 'location': true}, 'B': {'type': 'V', 'location': ['y', 'x']}}}
                """))
                .hasMessageStartingWith(".components.B.location is a second location, after A");
    }

    @Test
    void moreThanAClientCouldRead() {
        String events =
                IntStream.range(0, 5000).mapToObj(n -> "'E" + n + "': {}").collect(Collectors.joining(","));

        assertThatThrownBy(() -> read("{'name': 'g', 'events': {" + events + "}}"))
                .hasMessageStartingWith("no client could read this game");
    }
}
