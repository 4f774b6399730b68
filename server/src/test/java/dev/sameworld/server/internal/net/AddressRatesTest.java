package dev.sameworld.server.internal.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameworld.Disconnected;
import dev.sameworld.Limits;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.time.Duration;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The rates of one address, at their defaults. No socket is opened. */
@Tag("edges")
class AddressRatesTest {
    private static final InetAddress CLIENT = NetUtil.createInetAddressFromIpAddressString("192.0.2.1");

    @SuppressWarnings("ImmutableEnumChecker")
    enum Rate {
        JOINS(30_000, "joinsPerAddressPerMinute", AddressLimits::countJoin),
        NEW_ROOMS(1000, "newRoomsPerAddressPerMinute", AddressLimits::countNewRoom),
        WRONG_CODES(10, "wrongCodesPerAddressPerMinute", (limits, address) -> limits.countCode(address, false));

        final int most;
        final String setting;
        final BiConsumer<AddressLimits, InetAddress> count;

        Rate(int most, String setting, BiConsumer<AddressLimits, InetAddress> count) {
            this.most = most;
            this.setting = setting;
            this.count = count;
        }
    }

    /** It is about to wrap round. */
    private long nowNanos = Long.MAX_VALUE - 1000;

    private final AddressLimits limits = new AddressLimits(Limits.DEFAULT, Entrance.GAME.unlimited(), () -> nowNanos);

    private void count(Rate rate, InetAddress address, int times) {
        IntStream.range(0, times).forEach(i -> rate.count.accept(limits, address));
    }

    private static void assertRefused(Rate rate, Runnable once) {
        assertThatThrownBy(once::run)
                .hasMessageEndingWith("(" + rate.setting + " is " + rate.most + ")")
                .isInstanceOfSatisfying(
                        Disconnected.class,
                        why -> assertThat(why.reason()).isEqualTo(Disconnected.Reason.ADDRESS_LIMIT));
    }

    private void assertTakes(Rate rate, InetAddress address, int times) {
        count(rate, address, times);
        assertRefused(rate, () -> count(rate, address, 1));
    }

    @ParameterizedTest
    @EnumSource
    void allowanceComesAtOnceAndReturnsEvenlyOverAMinute(Rate rate) {
        long minute = Duration.ofMinutes(1).toNanos();
        assertTakes(rate, CLIENT, rate.most);

        nowNanos += minute - 1;
        assertTakes(rate, CLIENT, rate.most - 1);
        nowNanos++;
        assertTakes(rate, CLIENT, 1);

        nowNanos += 2 * minute;
        assertTakes(rate, CLIENT, rate.most);
    }

    @Test
    void exemptAddressIsHeldToItsWrongCodesAndThenEvenARightOneIsRefused() {
        InetAddress exempt = InetAddress.getLoopbackAddress();
        count(Rate.JOINS, exempt, Rate.JOINS.most + 1);
        count(Rate.WRONG_CODES, exempt, 9);
        limits.countCode(exempt, true);

        assertTakes(Rate.WRONG_CODES, exempt, 1);

        assertRefused(Rate.WRONG_CODES, () -> limits.countCode(exempt, true));
    }

    @ParameterizedTest
    @EnumSource
    void addressesAreRememberedUpToTheirLimit(Rate rate) {
        count(rate, CLIENT, rate.most);

        hearFromOthers(rate, 32_767);
        assertTakes(rate, CLIENT, 0);

        hearFromOthers(rate, 32_768);
        assertTakes(rate, CLIENT, rate.most);
    }

    private void hearFromOthers(Rate rate, int others) {
        for (int i = 0; i < others; i++) {
            count(rate, NetUtil.createInetAddressFromIpAddressString("10.0." + (i >> 8) + "." + (i & 0xFF)), 1);
        }
    }
}
