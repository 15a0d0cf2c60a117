package cbench.reports.page;

import cbench.results.metrics.Numbers;
import java.util.ArrayList;
import java.util.List;

/** Collects the blocks of a page or of the terminal's text, from top to bottom. */
public final class Document {
  private static final int MOST_UNFOLDED = 12;

  private final List<Block> blocks = new ArrayList<>();

  public void add(Block block) {
    blocks.add(block);
  }

  public void addAll(List<? extends Block> more) {
    blocks.addAll(more);
  }

  public void heading(int level, String text) {
    add(new Block.Heading(level, text));
  }

  public void paragraph(String text) {
    add(new Block.Paragraph(text));
  }

  /** Adds a list, unless it is empty. */
  public void bullets(List<String> lines) {
    if (!lines.isEmpty()) {
      add(new Block.Bullets(lines));
    }
  }

  /** Adds a list under its own heading, unless it is empty. */
  public void section(String title, List<String> lines) {
    if (!lines.isEmpty()) {
      heading(2, title);
      bullets(lines);
    }
  }

  /** Adds blocks that describe {@code count} things, folded away if they would crowd the page. */
  public void foldIfMany(int count, String noun, List<Block> content) {
    addAll(
        count > MOST_UNFOLDED
            ? List.of(new Block.Fold(Numbers.count(count, noun), content))
            : content);
  }

  public List<Block> blocks() {
    return List.copyOf(blocks);
  }
}
