package io.nightjar.runtime.error;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.List;
import org.apache.hadoop.security.AccessControlException;
import org.junit.jupiter.api.Test;

class DenialsTest {
  @Test
  void eachFileSystemsDenialNamesThePath() {
    for (IOException denial :
        List.of(
            new AccessDeniedException("/data/a"),
            new FileNotFoundException("/data/a (Permission denied)"),
            new AccessControlException("Permission denied: user=etl, inode=\"/data/a\"\n\tat x"))) {
      assertThatThrownBy(() -> Denials.refuseIfDenied(denial))
          .isInstanceOf(UserException.class)
          .hasMessageContainingAll("no permission", "/data/a")
          .hasMessageNotContaining("\tat");
    }
  }

  @Test
  void otherFailuresAreLeftToBeRetried() {
    for (IOException other :
        List.of(
            new FileNotFoundException("/data/a (Too many open files)"),
            new AccessControlException("Client cannot authenticate via:[KERBEROS]"))) {
      assertThatCode(() -> Denials.refuseIfDenied(other)).doesNotThrowAnyException();
    }
  }
}
