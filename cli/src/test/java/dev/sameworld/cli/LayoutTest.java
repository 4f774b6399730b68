package dev.sameworld.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Timer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** It lives in this module, as the only one that sees all the others. */
class LayoutTest {
    private static final String[] CORE = {"dev.sameworld", "dev.sameworld.internal.."};
    private static final String ROOM = "dev.sameworld.internal.room";
    private static final String CLIENT = "dev.sameworld.client..";
    private static final String EXAMPLES = "dev.sameworld.examples..";

    private static final JavaClasses PRODUCT = ArchConfiguration.withThreadLocalScope(settings -> {
        // The rules go by the names of libraries' classes, so those need not be read.
        settings.setResolveMissingDependenciesFromClassPath(false);
        return new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                .importPackages("dev.sameworld");
    });

    @Test
    void dependenciesPointTowardsCore() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("core")
                .definedBy(CORE)
                .layer("client")
                .definedBy(CLIENT)
                .layer("testkit")
                .definedBy("dev.sameworld.testkit..")
                .layer("server")
                .definedBy("dev.sameworld.server..")
                .layer("zstd")
                .definedBy("dev.sameworld.zstd..")
                .layer("okhttp")
                .definedBy("dev.sameworld.okhttp..")
                .layer("cluster")
                .definedBy("dev.sameworld.cluster..")
                .layer("examples")
                .definedBy(EXAMPLES)
                .layer("cli")
                .definedBy("dev.sameworld.cli..")
                .whereLayer("core")
                .mayNotAccessAnyLayer()
                .whereLayer("client")
                .mayOnlyAccessLayers("core")
                .whereLayer("testkit")
                .mayOnlyAccessLayers("core", "client")
                .whereLayer("server")
                .mayOnlyAccessLayers("core", "client")
                .whereLayer("zstd")
                .mayOnlyAccessLayers("core")
                .whereLayer("okhttp")
                .mayOnlyAccessLayers("core", "client")
                .whereLayer("cluster")
                .mayOnlyAccessLayers("core", "server")
                .whereLayer("examples")
                .mayOnlyAccessLayers("core", "client", "server")
                .whereLayer("cli")
                .mayOnlyAccessLayers("core", "client", "server", "examples")
                .check(PRODUCT);
    }

    @Test
    void nothingElseInCoreKnowsRooms() {
        noClasses()
                .that(resideInAnyPackage(CORE).and(resideOutsideOfPackage(ROOM)))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(ROOM)
                .check(PRODUCT);
    }

    @Test
    void coreHasNoInputOrOutput() {
        forbidInCore(
                "java\\.net\\..*",
                "java\\.nio\\.(file|channels)\\..*",
                "java\\.io\\.(File|RandomAccessFile|Console).*",
                "java\\.lang\\.System\\.(in|out|err|getenv|load.*)",
                "java\\.lang\\.(Process|Runtime\\.).*");
    }

    @Test
    void coreHasNoThreads() {
        noClasses()
                .that()
                .resideInAnyPackage(CORE)
                .should()
                .dependOnClassesThat(assignableTo(Thread.class).or(assignableTo(Timer.class)))
                .check(PRODUCT);
        forbidInCore(
                "java\\.util\\.concurrent\\.(Executors|ForkJoin|\\w*ThreadPool).*",
                "java\\.util\\.concurrent\\.Completable\\w+\\.(\\w+Async|\\w+Timeout|delayedExecutor)",
                "java\\..*\\.parallel\\w*");
    }

    @Test
    void coreHasNoClock() {
        forbidInCore(
                "java\\.lang\\.System\\.(nanoTime|currentTimeMillis)",
                "java\\.time\\.(Clock\\..*|InstantSource\\..*|.*\\.now)",
                "java\\.util\\.(Date|Calendar)\\..*");
    }

    @Test
    void clientPullsInNoNettyOrOtherLibrary() {
        classes()
                .that(resideInAPackage(CLIENT).or(resideInAnyPackage(CORE)))
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("dev.sameworld..", "java..", "org.jspecify..", "org.slf4j..")
                .check(PRODUCT);
    }

    @Test
    void onlyTheClusterModuleKnowsPekko() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.sameworld.cluster..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.pekko..", "scala..", "com.typesafe..")
                .check(PRODUCT);
    }

    @Test
    void onlyTheOkHttpModuleKnowsOkHttpOrKotlin() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.sameworld.okhttp..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("okhttp3..", "okio..", "kotlin..")
                .check(PRODUCT);
    }

    @Test
    void examplesUseOnlyThePublicApi() {
        noClasses()
                .that()
                .resideInAPackage(EXAMPLES)
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.sameworld..internal..")
                .check(PRODUCT);
    }

    @Test
    void packagesAreNamedForWhatTheyDo() {
        noClasses()
                .should()
                .resideInAnyPackage("..util..", "..utils..", "..manager..", "..impl..")
                .check(PRODUCT);
    }

    /** Each pattern is for the full name of a field or method. */
    private static void forbidInCore(String... members) {
        Pattern forbidden = Pattern.compile(String.join("|", members));
        DescribedPredicate<JavaAccess<?>> matches = DescribedPredicate.describe(
                "it matches " + forbidden,
                access -> forbidden
                        .matcher(access.getTargetOwner().getName() + "." + access.getName())
                        .matches());
        noClasses()
                .that()
                .resideInAnyPackage(CORE)
                .should()
                .accessTargetWhere(matches)
                .check(PRODUCT);
    }
}
