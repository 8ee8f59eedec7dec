#pragma once

#include "model/job.h"
#include "model/story/writing/name_completion.h"

#include <QPlainTextEdit>
#include <QTimer>

class QCompleter;

namespace skein {

/// The text of one passage, with its markup coloured and the names of passages completed.
class PassageTextEdit : public QPlainTextEdit {
    Q_OBJECT

public:
    PassageTextEdit();

    /// Starts afresh. Code has no markup.
    void load(const QString& text, bool isCode);
    /// Changes only what differs, so that the cursor stays with its words.
    void takeIn(const QString& text);
    void setStory(const StoryPtr& story);
    /// Unlike toPlainText(), it keeps non-breaking spaces.
    QString text() const;
    /// Of the text as it was at the last scanned().
    const Markup& markup() const { return m_markup; }
    size_t wordCount() const { return m_words; }
    size_t byteAt(const QTextCursor& cursor) const;
    /// `span` is of `text`, which the passage has, or is about to take in.
    void selectSpan(TextSpan span, std::string_view text);

signals:
    void typed();
    void scanned(bool afterTyping);
    void linkFollowed(const QString& name);
    void focusChanged(bool hasFocus);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void noteChange();
    void scan(bool afterTyping);
    void colour();
    void setTextSize(int points);
    QString targetAt(const QTextCursor& cursor) const;
    std::optional<NameBeingTyped> nameBeingTyped() const;
    void offerNames();
    void complete(const QString& name);

    StoryPtr m_story = std::make_shared<Story>();
    std::string m_scanned;
    std::pair<std::string, TextSpan> m_awaited; // what to select once this text has arrived
    Markup m_markup;
    size_t m_words = 0;
    bool m_isCode = false;
    bool m_isLoading = false;
    QCompleter* m_completer;
    QTimer m_scanTimer;
    Job m_namesJob;
};

} // namespace skein
