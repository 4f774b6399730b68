package dev.sameworld.server.internal.schema;

import dev.sameworld.internal.form.DynamicForms;
import dev.sameworld.internal.form.Form;
import dev.sameworld.internal.form.RecordForm;
import dev.sameworld.internal.game.ValueType;
import dev.sameworld.internal.type.FieldError;
import dev.sameworld.server.internal.json.Members;
import dev.sameworld.server.internal.json.Scalars;
import dev.sameworld.server.internal.json.TypeReader;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** What components and messages have in common: a name in a section of the file, and a record. */
final class Declaration {
    private Declaration() {}

    static void each(Members file, String section, BiConsumer<String, Members> reader) {
        file.ifPresent(
                section,
                all -> Members.each(all, (name, json) -> {
                    if (!ValueType.canName(Scalars.whole(name))) {
                        throw new FieldError("cannot name a type; give it a short name without $");
                    }
                    Members.visit(json, members -> reader.accept(name, members));
                }));
    }

    static Form record(Members json, TypeReader types) {
        Optional<RecordForm> own = json.optional("fields", types::record);
        Optional<Form> named = json.optional("type", type -> {
            if (own.isPresent()) {
                throw new FieldError("contradicts \"fields\"; keep one of them");
            } else if (types.read(type) instanceof RecordForm record) {
                return record;
            }
            throw Members.mismatch(type, "a record; put it among \"fields\"");
        });
        return named.orElseGet(() -> own.orElseGet(() -> DynamicForms.record(List.of())));
    }
}
