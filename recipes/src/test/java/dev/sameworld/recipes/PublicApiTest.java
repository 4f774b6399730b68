package dev.sameworld.recipes;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class PublicApiTest {
    @Test
    void recipesAndTheirTestsUseNothingInternal() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.sameworld..internal..")
                .check(new ClassFileImporter().importPackagesOf(Cards.class));
    }
}
