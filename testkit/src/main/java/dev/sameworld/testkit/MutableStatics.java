package dev.sameworld.testkit;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaStaticInitializer;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds static fields that can be assigned, or whose objects change. A table that is filled once and then only read is a constant. */
final class MutableStatics {
    private static final Pattern STATEFUL_TYPES =
            Pattern.compile("java.util.concurrent.atomic\\..*|java.lang.(\\w*ThreadLocal|StringBuilder|StringBuffer)");

    private static final Predicate<JavaAccess<?>> CHANGES_A_COLLECTION = Bytecode.matching(
            "java.util\\.(concurrent\\.)?\\w*(Collection|List|Set|Map|Queue|Deque|Stack|Vector|Hashtable)"
                    + "\\.((add|put|remove|retain|replace|compute|offer|poll)\\w*|merge|clear|set|sort|push|pop|flip)\\(.*");

    private static final Predicate<JavaAccess<?>> MAKES_A_CONSTANT = Bytecode.matching(
            "java.util.(List|Set|Map).(of|ofEntries|copyOf)\\(.*",
            "java.util.Collections.unmodifiable.*",
            "java.util.stream.Stream.toList\\(\\)");

    private MutableStatics() {}

    static Stream<String> faults(Collection<JavaClass> classes) {
        Stream<String> declared = classes.stream()
                .flatMap(type -> type.getFields().stream())
                .filter(field -> isStatic(field) && mutable(field))
                .map(field -> field.getDescription() + " is static and mutable in " + field.getSourceCodeLocation());
        Stream<String> used = Bytecode.accesses(classes)
                .filter(access -> Bytecode.member(access).orElse(null) instanceof JavaField field
                        && isStatic(field)
                        && (mutable(field) ? !classes.contains(field.getOwner()) : changes(access, field)))
                .map(access -> access.getDescription() + ", which is static and changes");
        return Stream.concat(declared, used);
    }

    private static boolean isStatic(JavaField field) {
        return field.getModifiers().contains(JavaModifier.STATIC)
                && !field.getModifiers().contains(JavaModifier.SYNTHETIC);
    }

    private static boolean mutable(JavaField field) {
        JavaClass type = field.getRawType();
        return !field.getModifiers().contains(JavaModifier.FINAL)
                || type.isAssignableTo(RandomGenerator.class)
                || STATEFUL_TYPES.matcher(type.getName()).matches();
    }

    private static boolean changes(JavaAccess<?> read, JavaField field) {
        if ((read.getOrigin() instanceof JavaStaticInitializer && !read.isDeclaredInLambda()) || constant(field)) {
            return false;
        }
        List<JavaAccess<?>> calls = callsOn(field, Bytecode.beside(read));
        if (calls.isEmpty()) {
            // A formatter may have put the call on a line of its own.
            calls = callsOn(
                    field,
                    read.getOrigin().getAccessesFromSelf().stream()
                            .filter(other -> other.getLineNumber() == read.getLineNumber() + 1));
        }
        // In out.add(TABLE.get(i)), the one read of the table is spent on the look-up.
        long reads = 1
                + Bytecode.beside(read)
                        .filter(other -> other.getTarget().equals(read.getTarget()))
                        .count();
        long lookUps = calls.stream().filter(CHANGES_A_COLLECTION.negate()).count();
        return lookUps < calls.size() && lookUps < reads;
    }

    private static List<JavaAccess<?>> callsOn(JavaField field, Stream<JavaAccess<?>> accesses) {
        return accesses.filter(other -> other.getTargetOwner().equals(field.getRawType()))
                .toList();
    }

    private static boolean constant(JavaField field) {
        return field.getAccessesToSelf().stream()
                .filter(Bytecode::assigns)
                .flatMap(Bytecode::beside)
                .anyMatch(access ->
                        MAKES_A_CONSTANT.test(access) && Bytecode.beside(access).noneMatch(Bytecode::constructs));
    }
}
