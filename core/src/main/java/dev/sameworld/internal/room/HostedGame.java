package dev.sameworld.internal.room;

import dev.sameworld.Limits;
import dev.sameworld.internal.content.Library;
import dev.sameworld.internal.edit.EditCodec;
import dev.sameworld.internal.game.GameDefinition;
import dev.sameworld.internal.game.Rules;
import dev.sameworld.internal.game.Settings;
import dev.sameworld.internal.game.ValueType;
import dev.sameworld.internal.lobby.Lobby;
import dev.sameworld.internal.lobby.LocalLobby;
import dev.sameworld.internal.message.Terms;
import dev.sameworld.internal.message.Vocabulary;
import dev.sameworld.internal.proposal.WriteCodec;
import dev.sameworld.internal.save.SavedTypes;
import org.jspecify.annotations.Nullable;

/** A game with what all its rooms and connections share. */
final class HostedGame {
    final GameDefinition definition;
    final Vocabulary vocabulary;
    final WriteCodec writes;
    final EditCodec edits;
    final byte[] terms;
    final Library library;
    final Lobby lobby;
    private volatile @Nullable SavedTypes savedTypes;

    HostedGame(GameDefinition definition, Limits limits, @Nullable Cluster cluster) {
        this.lobby = cluster == null ? new LocalLobby() : cluster.lobby(definition.name());
        this.definition = definition;
        this.library = new Library(definition.settings().content);
        this.writes = new WriteCodec(definition.types().components(), definition.schema());
        this.edits = new EditCodec(definition.types().components(), definition.schema());
        this.vocabulary = Vocabulary.of(definition.types(), definition.schema());
        this.terms = new Terms(
                        limits.maxCommandBytes(),
                        limits.maxPendingCommands(),
                        definition.settings().inputTimeout,
                        limits.idleTimeout(),
                        definition.schema())
                .encode();
    }

    Rules rules() {
        return definition.rules();
    }

    Settings settings() {
        return definition.settings();
    }

    /** Made when first needed, so that a game that neither saves nor travels needs no reflection. */
    SavedTypes savedTypes() {
        SavedTypes types = savedTypes;
        if (types == null) {
            types = new SavedTypes(definition);
            savedTypes = types;
        }
        return types;
    }

    /** The options for a wire value, or for none. Null if the game has no such type. */
    static @Nullable Object decodeOptions(@Nullable ValueType type, @Nullable Object wire) {
        return type == null ? null : type.fromWire(wire == null ? type.type().defaultValue() : wire);
    }
}
