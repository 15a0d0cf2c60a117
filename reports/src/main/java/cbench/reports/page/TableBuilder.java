package cbench.reports.page;

import cbench.reports.page.Block.Column;
import cbench.reports.page.Block.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Builds a table column by column, and leaves out the columns that hold nothing. */
public final class TableBuilder<T> {
  private final List<T> items;
  private final List<Column> columns = new ArrayList<>();
  private final List<List<TableEntry>> rows = new ArrayList<>();

  public TableBuilder(List<T> items) {
    this.items = items;
    items.forEach(_ -> rows.add(new ArrayList<>()));
  }

  public TableBuilder<T> text(String title, Function<T, TableEntry> entry) {
    return add(new Column(title, false), entry);
  }

  public TableBuilder<T> number(String title, Function<T, TableEntry> entry) {
    return add(new Column(title, true), entry);
  }

  public Table build() {
    return new Table(columns, rows);
  }

  private TableBuilder<T> add(Column column, Function<T, TableEntry> entry) {
    List<TableEntry> entries = items.stream().map(entry).toList();
    if (!entries.stream().allMatch(TableEntry.NONE::equals)) {
      columns.add(column);
      for (int i = 0; i < entries.size(); i++) {
        rows.get(i).add(entries.get(i));
      }
    }
    return this;
  }
}
