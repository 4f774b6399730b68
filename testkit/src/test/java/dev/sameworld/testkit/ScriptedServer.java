package dev.sameworld.testkit;

import static java.time.Duration.ofSeconds;

import dev.sameworld.Game;
import dev.sameworld.Player;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.message.Terms;
import dev.sameworld.internal.message.Welcome;
import dev.sameworld.internal.replica.ClientSession;
import dev.sameworld.internal.replica.Line;

/** A server that welcomes one real client, and then says only what a test tells it to. No time passes. */
final class ScriptedServer {
    final ClientSession client;
    private final Line line;

    ScriptedServer(Game game) {
        GameDefinition definition = GameDefinition.of(game);
        Wires wires = new Wires(TestRoom.of(game).stage, "test", Link.PERFECT);
        this.client = new ClientSession(wires, Field.guest(definition, null));
        client.join();
        wires.current().sever();
        this.line = wires.current().line;
        say(new Terms(1 << 20, 128, ofSeconds(1), ofSeconds(15), definition.schema()).encode());
        say(new Welcome(new Player(7), "", "ticket", 0).encode());
    }

    /** The client handles the message. Throws why it ends, if it does. */
    void say(byte[] message) {
        sayBetweenFrames(message);
        playFrame();
    }

    void sayBetweenFrames(byte[] message) {
        line.receive(message);
    }

    void playFrame() {
        if (client.live() || client.join()) {
            client.update();
        }
        client.ended().ifPresent(why -> {
            throw why;
        });
    }
}
