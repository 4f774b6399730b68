package dev.sameworld.testkit;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaField;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.JavaType;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds hash codes that follow from an object's identity, as those of enums and arrays do, and so of whatever holds them. */
final class IdentityHashes {
    private static final Predicate<JavaAccess<?>> ALWAYS =
            Bytecode.matching("java.lang.System.identityHashCode\\(.*", "java.lang.(Object|Enum|Class).hashCode\\(\\)");

    private static final Predicate<JavaAccess<?>> HASHES_ITS_OPERANDS = Bytecode.matching(
            "java.util.Objects.hash(Code)?\\(.*",
            "java.util.Arrays.(deepH|h)ashCode\\(\\[Ljava.lang.Object;\\)",
            "java.util.\\w*(List|Set|Map|Optional).hashCode\\(\\)");

    private IdentityHashes() {}

    static Stream<String> faults(Collection<JavaClass> classes) {
        return Bytecode.accesses(classes).filter(IdentityHashes::usesOne).map(JavaAccess::getDescription);
    }

    private static boolean usesOne(JavaAccess<?> access) {
        if (HASHES_ITS_OPERANDS.test(access)) {
            // An enum that is asked for its name or ordinal is not itself hashed.
            return Bytecode.beside(access)
                            .flatMap(other -> Bytecode.result(other).stream())
                            .filter(type -> hashedByIdentity(type, new HashSet<>()))
                            .count()
                    > Bytecode.beside(access)
                            .filter(other -> !Bytecode.constructs(other)
                                    && !isStatic(other)
                                    && other.getTargetOwner().isEnum())
                            .count();
        }
        return ALWAYS.test(access)
                || (access.getName().equals("hashCode")
                        && Bytecode.parameters(access).isEmpty()
                        && hashedByIdentity(access.getTargetOwner(), new HashSet<>()));
    }

    private static boolean isStatic(JavaAccess<?> access) {
        return Bytecode.member(access)
                .filter(member -> member.getModifiers().contains(JavaModifier.STATIC))
                .isPresent();
    }

    private static boolean hashedByIdentity(JavaType type, Set<JavaClass> seen) {
        return type.getAllInvolvedRawTypes().stream()
                .anyMatch(part -> part.isEnum() || (seen.add(part) && holdsOne(part, seen)));
    }

    /** The compiler's own {@code hashCode} for a record is final. */
    private static boolean holdsOne(JavaClass type, Set<JavaClass> seen) {
        return type.isRecord()
                && type.getMethod("hashCode").getModifiers().contains(JavaModifier.FINAL)
                && type.getFields().stream()
                        .filter(field -> !field.getModifiers().contains(JavaModifier.STATIC))
                        .map(JavaField::getType)
                        .anyMatch(field -> field.toErasure().isArray() || hashedByIdentity(field, seen));
    }
}
