package cbench.harness.backend;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.harness.io.Timed;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AnswerScheduleTest {
  @Test
  void withFreeSlotsEachCallTakesItsOwnTime() {
    var schedule = new AnswerSchedule<String>(Integer.MAX_VALUE);
    schedule.arrive("slow", 100, 0);
    schedule.arrive("quick", 10, 5);
    assertThat(drain(schedule)).containsExactly("quick at 15", "slow at 100");
  }

  @Test
  void callsBeyondTheLimitWaitInOrderOfArrival() {
    var schedule = new AnswerSchedule<String>(2);
    schedule.arrive("a", 100, 0);
    schedule.arrive("b", 30, 0);
    schedule.arrive("c", 50, 1);
    schedule.arrive("d", 1, 2);
    assertThat(drain(schedule)).containsExactly("b at 30", "c at 80", "d at 81", "a at 100");
  }

  @Test
  void aCallIsNeverEarlyBecauseTheOneBeforeWasFinishedLate() {
    var schedule = new AnswerSchedule<String>(1);
    schedule.arrive("a", 10, 0);
    schedule.arrive("b", 10, 50);
    assertThat(drain(schedule)).containsExactly("a at 10", "b at 60");
  }

  @Test
  void aStallHoldsTheCallsThatWouldEndInItAndTheirSlots() {
    var schedule = new AnswerSchedule<String>(1);
    schedule.stall(15, 100);
    schedule.arrive("before", 10, 0);
    schedule.arrive("held", 10, 1);
    schedule.arrive("behind", 10, 2);
    assertThat(drain(schedule)).containsExactly("before at 10", "held at 100", "behind at 110");
  }

  private static List<String> drain(AnswerSchedule<String> schedule) {
    var ends = new ArrayList<String>();
    for (long due = schedule.dueAt(); due != Timed.NEVER; due = schedule.dueAt()) {
      ends.add(schedule.finish() + " at " + due);
    }
    return ends;
  }
}
