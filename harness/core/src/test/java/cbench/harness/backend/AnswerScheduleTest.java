package cbench.harness.backend;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.io.Timed;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AnswerScheduleTest {
  @Test
  void withFreeSlotsEachCallTakesItsOwnTime() {
    var book = new AnswerSchedule<String>(Integer.MAX_VALUE);
    book.arrive("slow", 100, 0);
    book.arrive("quick", 10, 5);
    assertThat(drain(book)).containsExactly("quick at 15", "slow at 100");
  }

  @Test
  void callsBeyondTheLimitWaitInOrderOfArrival() {
    var book = new AnswerSchedule<String>(2);
    book.arrive("a", 100, 0);
    book.arrive("b", 30, 0);
    book.arrive("c", 50, 1);
    book.arrive("d", 1, 2);
    assertThat(drain(book)).containsExactly("b at 30", "c at 80", "d at 81", "a at 100");
  }

  @Test
  void aCallIsNeverEarlyBecauseTheOneBeforeWasFinishedLate() {
    var book = new AnswerSchedule<String>(1);
    book.arrive("a", 10, 0);
    book.arrive("b", 10, 50);
    assertThat(drain(book)).containsExactly("a at 10", "b at 60");
  }

  @Test
  void aStallHoldsTheCallsThatWouldEndInItAndTheirSlots() {
    var book = new AnswerSchedule<String>(1);
    book.stall(15, 100);
    book.arrive("before", 10, 0);
    book.arrive("held", 10, 1);
    book.arrive("behind", 10, 2);
    assertThat(drain(book)).containsExactly("before at 10", "held at 100", "behind at 110");
  }

  private static List<String> drain(AnswerSchedule<String> book) {
    var ends = new ArrayList<String>();
    for (long due = book.dueAt(); due != Timed.NEVER; due = book.dueAt()) {
      ends.add(book.finish() + " at " + due);
    }
    return ends;
  }
}
