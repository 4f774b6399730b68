package dev.sameworld.internal.game;

import dev.sameworld.Bytes;
import dev.sameworld.Conflict;
import dev.sameworld.Entity;
import dev.sameworld.internal.form.Forms;
import dev.sameworld.internal.form.RecordForm;
import java.util.List;

/**
 * The engine's command that carries an edit. Its result, of the same type, carries what the game's check mended in it.
 *
 * @param map the one on which the edit was made
 * @param lastNew the greatest new id that it spawns with. The client is done with all up to that, whether the edit holds or not
 */
public record EditCommand(Bytes edit, String map, Entity lastNew) {
    public static final String NAME = "$edit";

    static final ValueType TYPE = new ValueType(
            NAME,
            EditCommand.class,
            new RecordForm(
                    EditCommand.class,
                    List.of(
                            new RecordForm.Field(
                                    "edit",
                                    Forms.limited(Forms.BYTES, Integer.MAX_VALUE),
                                    value -> ((EditCommand) value).edit),
                            new RecordForm.Field("map", Forms.STRING, value -> ((EditCommand) value).map),
                            new RecordForm.Field("lastNew", Forms.ENTITY, value -> ((EditCommand) value).lastNew)),
                    values -> new EditCommand((Bytes) values[0], (String) values[1], (Entity) values[2]),
                    false));

    static final ValueType CONFLICT = new ValueType(
            "$conflict",
            Conflict.class,
            new RecordForm(
                    Conflict.class,
                    List.of(
                            new RecordForm.Field("entity", Forms.ENTITY, value -> ((Conflict) value).entity()),
                            new RecordForm.Field("component", Forms.STRING, value -> ((Conflict) value).component()),
                            new RecordForm.Field("field", Forms.STRING, value -> ((Conflict) value).field())),
                    values -> new Conflict((Entity) values[0], (String) values[1], (String) values[2]),
                    false));

    public EditCommand(Bytes edit) {
        this(edit, "", Entity.NONE);
    }
}
