package dev.sameworld.server.internal.net;

import static dev.sameworld.server.internal.net.AddressRange.address;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.sameworld.Limits;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpHeaders;
import java.net.InetAddress;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AddressesTest {
    private static final InetAddress SCHOOL = address("192.0.2.1");

    private AddressLimits limits(Limits limits) {
        return new AddressLimits(limits, List.of(), () -> 0);
    }

    @ParameterizedTest
    @CsvSource({
        "10.0.0.0/8, 10.255.0.1, 11.0.0.0",
        "192.0.2.128/25, 192.0.2.255, 192.0.2.127",
        "192.0.2.1, ::ffff:192.0.2.1, 192.0.2.0",
        "0.0.0.0/0, 255.255.255.255, ::1",
        "::/0, 2001:db8::1, 192.0.2.1",
        "fd00::/8, fdff::1, fe00::",
        "::1, 0:0:0:0:0:0:0:1, 127.0.0.1"
    })
    void rangeHoldsItsAddresses(String text, String inside, String outside) {
        AddressRange range = AddressRange.parse(text);

        assertThat(range.contains(address(inside))).isTrue();
        assertThat(range.contains(address(outside))).isFalse();
        assertThat(range).hasToString(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "localhost", "10.0.0", "10.0.0.0/33", "10.0.0.0/", "10.0.0.0/-1", "::/129", "10.0.0.1:80"})
    void rangeIsNumeric(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> AddressRange.parse(text));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            192.0.2.7 | 192.0.2.1                       | 192.0.2.7
            10.0.0.1  | 192.0.2.1                       | 192.0.2.1
            10.0.0.1  | 127.0.0.1, 192.0.2.1, 10.0.0.2  | 192.0.2.1
            10.0.0.1  | 10.0.0.9; 192.0.2.1             | 192.0.2.1
            10.0.0.1  | 192.0.2.1:5000                  | 192.0.2.1
            10.0.0.1  | [2001:db8::1]:5000              | 2001:db8::1
            10.0.0.1  | 2001:db8::1                     | 2001:db8::1
            10.0.0.1  | 192.0.2.1, unknown              | 10.0.0.1
            10.0.0.1  | ''                              | 10.0.0.1
            """)
    void clientIsTheLastHopThatIsNotATrustedProxy(String socket, String lines, String client) {
        HttpHeaders headers = new DefaultHttpHeaders().add("X-Forwarded-For", List.of(lines.split("; ", -1)));

        assertThat(Caller.of(address(socket), headers, AddressRange.parseAll("10.0.0.0/8"))
                        .address())
                .isEqualTo(address(client));
    }

    @ParameterizedTest
    @CsvSource({
        "https://a.example, game.example, https://game.example, true",
        "https://a.example, game.example:7470, http://GAME.example:8080, true",
        "https://a.example, 127.0.0.1:7470, http://localhost:5173, true",
        "https://a.example, '[::1]:7470', http://127.0.0.1, true",
        "https://a.example, game.example, http://localhost, false",
        "https://a.example, game.example, https://game.example.other.example, false",
        "https://a.example, game.example, null, false",
        "https://A.example:443/, game.example, https://a.example, true",
        "https://a.example, game.example, http://a.example, false",
        "https://a.example, game.example, https://a.example:8443, false",
        "https://a.example, game.example, https://axexample, false",
        "https://*.a.example, game.example, https://b.c.a.example, true",
        "https://*.a.example, game.example, https://ba.example, false",
        "http://localhost:*, game.example, http://localhost:3000, true",
        "capacitor://localhost, game.example, capacitor://localhost, true",
        "null, game.example, null, true",
        "*, game.example, https://other.example, true"
    })
    void originIsTheServersHostOrListed(String listed, String host, String origin, boolean allowed) {
        assertThat(Origins.of(listed).allow(origin, host)).isEqualTo(allowed);
    }

    @Test
    void defaultsLetASchoolJoinAFewTimesAndListRoomsEveryFiveSeconds() {
        AddressLimits limits = limits(Limits.DEFAULT);
        for (int pupil = 0; pupil < 2000; pupil++) {
            assertThat(limits.connect(SCHOOL)).isTrue();
            for (int attempt = 0; attempt < 3 + 60 / 5; attempt++) {
                limits.countJoin(SCHOOL);
            }
            if (pupil % 2 == 0) {
                limits.countNewRoom(SCHOOL);
            }
        }
    }

    @Test
    void pageFromOneNodeMayJoinAnother() {
        Origins origins = Origins.of().withNodes(() -> List.of("wss://b.example/", "wss://a.example:8443/one/"));

        assertThat(origins.allow("https://a.example", "b.example")).isTrue();
        assertThat(origins.allow("https://c.example", "b.example")).isFalse();
    }
}
