package org.veilsearch.e2e;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.veilsearch.peks.ManyWordPrivateKey;
import org.veilsearch.peks.PeksPrivateKey;
import org.veilsearch.peks.WrapMasterKey;
import org.veilsearch.peks.WrapUserKey;
import org.veilsearch.pre.PrePrivateKey;
import org.veilsearch.pre.UnsafeRawPre;
import org.veilsearch.search.CompactKey;
import org.veilsearch.search.HxtKey;
import org.veilsearch.search.OxtKey;
import org.veilsearch.search.ShveKey;
import org.veilsearch.search.TSetKey;
import org.veilsearch.search.internal.ranked.QueryKey;
import org.veilsearch.search.paillier.PaillierPrivateKey;
import org.veilsearch.search.pir.PirQuery;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("org.veilsearch");

    @ParameterizedTest
    @ValueSource(strings = {"core", "peks", "pre", "fhe", "search", "protocol"})
    void librariesNeedOnlyTheCoreAndNoFramework(String module) {
        String own = "org.veilsearch." + module + "..";
        noClasses()
                .that()
                .resideInAPackage(own)
                .should()
                .dependOnClassesThat()
                .resideOutsideOfPackages(
                        own,
                        "org.veilsearch.core..",
                        "java..",
                        "javax.crypto..",
                        "org.jspecify..",
                        "org.bouncycastle..",
                        "")
                .orShould()
                .dependOnClassesThat()
                .resideInAnyPackage("java.sql..", "java.net.http..")
                .check(CLASSES);
    }

    @Test
    void theServiceHasNoClientCodeAndNoKeyHoldersHalf() {
        noClasses()
                .that()
                .resideInAnyPackage("org.veilsearch.service..", "org.veilsearch.web..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.veilsearch.sdk..",
                        "org.veilsearch.ingest..",
                        "org.veilsearch.gateway..",
                        "org.veilsearch.starter..",
                        "org.veilsearch.cli..")
                .orShould()
                .dependOnClassesThat(belongToAnyOf(
                        PeksPrivateKey.class,
                        ManyWordPrivateKey.class,
                        WrapMasterKey.class,
                        WrapUserKey.class,
                        PrePrivateKey.class,
                        UnsafeRawPre.class,
                        PaillierPrivateKey.class,
                        PirQuery.class,
                        QueryKey.class,
                        ShveKey.class,
                        TSetKey.class,
                        OxtKey.class,
                        HxtKey.class,
                        CompactKey.class,
                        org.veilsearch.search.Setup.class))
                .check(CLASSES);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("org.veilsearch.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void nothingPublicShowsAnInternalType() {
        List<String> leaks = CLASSES.stream()
                .filter(type -> !isInternal(type) && type.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                .filter(member -> member.getAllInvolvedRawTypes().stream().anyMatch(ArchitectureTest::isInternal))
                .map(JavaMember::getFullName)
                .toList();

        assertThat(leaks).isEmpty();
    }

    private static boolean isInternal(JavaClass type) {
        return type.getPackageName().matches("org\\.veilsearch\\..*\\binternal\\b.*");
    }

    @Test
    void theSdkStaysLight() {
        noClasses()
                .that()
                .resideInAPackage("org.veilsearch.sdk..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.springframework..",
                        "org.apache.tika..",
                        "org.veilsearch.service..",
                        "org.veilsearch.ingest..")
                .check(CLASSES);
    }

    @Test
    void onlyTheSeamKnowsTheClientsSchemes() {
        String[] schemes = {
            "org.veilsearch.sdk.internal.hxt",
            "org.veilsearch.sdk.internal.compact",
            "org.veilsearch.sdk.internal.peks",
            "org.veilsearch.sdk.internal.ranked"
        };
        noClasses()
                .that()
                .resideOutsideOfPackages(schemes)
                .and()
                .doNotBelongToAnyOf(org.veilsearch.sdk.internal.Kinds.class)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(schemes)
                .check(CLASSES);
    }
}
