package dev.sameworld.cluster.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameworld.server.Jvm;
import dev.sameworld.server.internal.cluster.ClusterOptions;
import dev.sameworld.server.internal.store.Access;
import dev.sameworld.server.internal.store.ClusterTable;
import dev.sameworld.server.internal.store.LocalPostgres;
import dev.sameworld.server.internal.store.Location;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** How a node finds the others. */
@Timeout(120)
class DiscoveryTest {
    private static final InetSocketAddress FIRST = new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);
    private static final InetSocketAddress SECOND = new InetSocketAddress(InetAddress.getLoopbackAddress(), 2);

    /** The JDK chooses its name service once, so a JVM of its own gets a file in place of DNS. */
    @Test
    void nameStandsForAllOfItsAddressesAsTheyComeAndGo(@TempDir Path folder) throws IOException {
        List<String> options = List.of(
                Jvm.QUICK,
                "-Djdk.net.hosts.file=" + folder.resolve("hosts"),
                "-Dsun.net.inetaddr.ttl=0",
                "-Djava.security.properties="
                        + Files.writeString(folder.resolve("security"), "networkaddress.cache.negative.ttl=0"));
        Process lookups = Jvm.of(options, Lookups.class, "", "127.0.0.3", "127.0.0.3,127.0.0.2,::1", "127.0.0.2")
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();

        assertThat(lookups.inputReader(UTF_8).lines())
                .containsExactly(
                        "false []",
                        "false [127.0.0.3:7474]",
                        "true [127.0.0.3:7474, [0:0:0:0:0:0:0:1]:7474]",
                        "true []");
    }

    static final class Lookups {
        private Lookups() {}

        /** For each list of the name's addresses, prints whether 127.0.0.2 may be the first node, and whom it would try. */
        public static void main(String[] answers) throws IOException {
            Seeds seeds = new Seeds(
                    List.of(ClusterOptions.parseNode("nodes.test", 7474)), new InetSocketAddress("127.0.0.2", 7474));
            for (String answer : answers) {
                Files.writeString(
                        Path.of(System.getProperty("jdk.net.hosts.file")),
                        answer.replaceAll("([^,]+),?", "$1 nodes.test\n"));
                System.out.println(seeds.includeSelf() + " "
                        + seeds.others(List.of()).stream().map(Seeds::spell).toList());
            }
        }
    }

    @Test
    void nodeThatNamesOnlyItselfLearnsOfAMemberFromTheDatabaseAndAWarningNamesTheCause() throws Exception {
        try (LocalPostgres postgres = new LocalPostgres()) {
            Location database = Location.ofUrl(postgres.newDatabase());
            database.open(Access.WRITE).close();
            try (ClusterTable table = ClusterTable.at(database).orElseThrow()) {
                Charter stray = new Charter(table, new Seeds(List.of(FIRST), SECOND));
                stray.renew();
                assertThat(stray.advice()).endsWith("cannot be the first, as cluster.nodes leaves out 127.0.0.1:2");

                Charter founder = new Charter(table, new Seeds(List.of(SECOND), SECOND));
                founder.renew();
                Charter late = new Charter(table, new Seeds(List.of(FIRST), FIRST));
                for (int beats = 0; beats < 2; beats++) {
                    founder.renew();
                    late.renew();
                }

                assertThat(late.term().id).isEqualTo(founder.term().id);
                assertThat(late.advice()).startsWith("check that one of [127.0.0.1:2] can be reached");
                late.joined(late.term());
                assertThat(late.advice()).startsWith("it has been heard");

                postgres.stop();
                late.renew();
                postgres.start();
                assertThat(late.advice()).isEqualTo("it cannot reach the database");
            }
        }
    }
}
