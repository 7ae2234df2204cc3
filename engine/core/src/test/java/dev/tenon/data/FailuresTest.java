package dev.tenon.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.EOFException;
import java.io.IOException;
import java.util.zip.ZipException;
import org.junit.jupiter.api.Test;

class FailuresTest {
    @Test
    void noClassNameReachesAUser() {
        assertThat(Failures.message(new EOFException())).isEqualTo("it is empty or ends too soon");
        assertThat(Failures.message(new IOException(new ZipException("bad block"))))
                .isEqualTo("bad block");
        assertThat(Failures.message(new IOException(new IllegalStateException())))
                .isEqualTo("the system gave no reason");
        assertThat(Failures.message(new IllegalStateException(new IllegalArgumentException("odd"))))
                .isEqualTo("unexpected failure: odd; --verbose shows where");
        assertThat(Failures.message(new ClassCastException("class java.lang.Long cannot be cast")))
                .isEqualTo("unexpected failure; --verbose shows where");
        assertThat(Failures.message(new IOException("data/my.old.FileError is locked")))
                .isEqualTo("data/my.old.FileError is locked");
    }
}
