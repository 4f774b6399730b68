package dev.sameworld.client.internal.content;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DiskNamesTest {
    @Test
    void whatWindowsWouldMisreadMovesToThePrivateUseArea() {
        assertThat(DiskNames.forWindows("C:/a?/.. /b./Con.txt"))
                .isEqualTo("C\uF03A/a\uF03F/..\uF020/b\uF02E/\uF043on.txt");
        assertThat(DiskNames.forWindows("console/a b#%.com1/é")).isEqualTo("console/a b#%.com1/é");
    }
}
