package dev.sameworld.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sameworld.cluster.internal.MessageSerializer;
import java.io.NotSerializableException;
import java.io.UncheckedIOException;
import java.util.List;

/** What nodes say to each other: a message's name, and its JSON. */
final class ClusterTarget implements Target {
    private final MessageSerializer serializer = new MessageSerializer();

    @Override
    public List<byte[]> seeds() {
        return List.of(
                Pieces.ofTexts("Locate", "{\"room\":{\"game\":\"zoo\",\"room\":\"pen\"}}"),
                Pieces.ofTexts("Deliver", "{\"parcel\":\"AQID\"}"),
                Pieces.ofTexts("Release", "{\"game\":\"zoo\",\"room\":\"pen\",\"player\":{\"id\":7}}"),
                Pieces.ofTexts("Seek", "{\"game\":\"zoo\",\"seeker\":{},\"otherwise\":{}}"),
                Pieces.ofTexts("Publish", """
                        {"node":"n","number":0,"more":false,"adverts":[{"room":{"game":"zoo","room":"pen"},"members":[{"id":7}],
                        "listing":{"name":"pen","players":1,"capacity":2,"spectators":0,"locked":false,"metadata":{"a":"b"}}}]}"""));
    }

    @Override
    public boolean run(byte[] input) {
        List<byte[]> pieces = Pieces.split(input);
        try {
            return serializer.fromBinary(pieces.get(pieces.size() - 1), new String(pieces.get(0), UTF_8)) != null;
        } catch (NotSerializableException | UncheckedIOException droppedByPekko) {
            return false;
        }
    }
}
