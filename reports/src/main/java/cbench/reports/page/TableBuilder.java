package cbench.reports.page;

import cbench.reports.page.Block.Column;
import cbench.reports.page.Block.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;

/** Builds a table column by column, and leaves out the columns that hold nothing. */
public final class TableBuilder<T> {
  private final List<T> sources;
  private final List<Column> columns = new ArrayList<>();
  private final List<List<TableEntry>> rows = new ArrayList<>();

  /** Starts a table with one row for each of the sources. */
  public TableBuilder(List<T> sources) {
    this.sources = sources;
    sources.forEach(_ -> rows.add(new ArrayList<>()));
  }

  public TableBuilder<T> text(String title, Function<T, TableEntry> entry) {
    return add(new Column(title, false), entry);
  }

  public TableBuilder<T> label(String title, Function<T, String> text) {
    return text(title, text.andThen(TableEntry::of));
  }

  /** Adds a column whose text stands only in the first of the neighbouring rows that share it. */
  public TableBuilder<T> labelOnce(String title, Function<T, String> text) {
    var previous = new AtomicReference<>("");
    return label(title, text.andThen(own -> own.equals(previous.getAndSet(own)) ? "" : own));
  }

  public TableBuilder<T> number(String title, Function<T, TableEntry> entry) {
    return add(new Column(title, true), entry);
  }

  public Table build() {
    return new Table(columns, rows);
  }

  public TableBuilder<T> add(Column column, Function<T, TableEntry> entry) {
    List<TableEntry> entries = sources.stream().map(entry).toList();
    if (!entries.stream().allMatch(TableEntry.NONE::equals)) {
      columns.add(column);
      for (int i = 0; i < entries.size(); i++) {
        rows.get(i).add(entries.get(i));
      }
    }
    return this;
  }
}
