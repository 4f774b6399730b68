package dev.sameworld.internal.game;

import dev.sameworld.Entity;
import dev.sameworld.internal.form.Forms;
import dev.sameworld.internal.form.RecordForm;
import java.util.List;

/** The engine's command by which a player asks for an entity. */
public record Take(Entity entity) {
    public static final String NAME = "$take";

    static final ValueType TYPE = new ValueType(
            NAME,
            Take.class,
            new RecordForm(
                    Take.class,
                    List.of(new RecordForm.Field("entity", Forms.ENTITY, value -> ((Take) value).entity)),
                    values -> new Take((Entity) values[0]),
                    false));
}
