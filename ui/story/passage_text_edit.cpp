#include "ui/story/passage_text_edit.h"

#include "model/editing/text_diff.h"
#include "storage/wording.h"
#include "ui/action_registry.h"
#include "ui/story/markup_colours.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QMenu>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSettings>
#include <QStringListModel>
#include <QTextBlock>

namespace skein {

namespace {

constexpr const char* textSizeSetting = "passageTextSize";

bool isIndent(QChar c)
{
    return c == u' ' || c == u'\t';
}

/// Each with its line break.
QStringList paragraphsOf(const QString& text)
{
    QStringList paragraphs = text.split(u'\n');
    for (qsizetype at = 0; at + 1 < paragraphs.size(); ++at)
        paragraphs[at] += u'\n';
    return paragraphs;
}

} // namespace

PassageTextEdit::PassageTextEdit() : m_completer(new QCompleter(this))
{
    setObjectName("passageText");
    setAccessibleName(tr("Text of the passage"));
    setFrameShape(QFrame::NoFrame);
    document()->setDocumentMargin(14);
    setTextSize(QSettings().value(textSizeSetting, fontInfo().pointSize() + 2).toInt());
    m_completer->setModel(new QStringListModel(m_completer));
    m_completer->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    m_completer->setWidget(this);
    m_completer->popup()->setObjectName("passageNames");
    m_completer->popup()->setAccessibleName(tr("Passages to link to"));
    m_scanTimer.setSingleShot(true);
    m_scanTimer.setInterval(300);
    connect(&m_scanTimer, &QTimer::timeout, this, [this] { scan(true); });
    connect(m_completer, qOverload<const QString&>(&QCompleter::activated), this, &PassageTextEdit::complete);
    connect(this, &QPlainTextEdit::textChanged, this, &PassageTextEdit::noteChange);
}

void PassageTextEdit::setTextSize(int points)
{
    setStyleSheet(QStringLiteral("QPlainTextEdit { font-size: %1pt; }").arg(std::clamp(points, 7, 40)));
    ensurePolished();
    setTabStopDistance(4 * fontMetrics().horizontalAdvance(u' '));
}

QString PassageTextEdit::text() const
{
    return document()->toRawText().replace(QChar::ParagraphSeparator, u'\n');
}

void PassageTextEdit::load(const QString& text, bool isCode)
{
    const QScopedValueRollback loading(m_isLoading, true);
    m_isCode = isCode;
    m_namesJob.cancel();
    m_completer->popup()->hide();
    setPlainText(text);
    scan(false);
}

void PassageTextEdit::takeIn(const QString& text)
{
    const QScopedValueRollback loading(m_isLoading, true);
    const QStringList before = paragraphsOf(this->text());
    const QStringList after = paragraphsOf(text);
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    const std::vector<Hunk> hunks = hunksBetween(before, after);
    for (auto hunk = hunks.rbegin(); hunk != hunks.rend(); ++hunk) {
        const QString former = before.mid(hunk->begin, hunk->end - hunk->begin).join(QString());
        const QString now = after.mid(hunk->otherBegin, hunk->otherEnd - hunk->otherBegin).join(QString());
        const QTextBlock block = document()->findBlockByNumber(int(hunk->begin));
        const int start = block.isValid() ? block.position() : document()->characterCount() - 1;
        const auto head = std::ranges::mismatch(former, now).in1 - former.begin();
        const auto tail = std::mismatch(former.rbegin(), former.rend() - head, now.rbegin(), now.rend() - head).first -
                          former.rbegin();
        // Text that arrives at the writer's cursor goes after it.
        QTextCursor own = textCursor();
        own.setKeepPositionOnInsert(true);
        cursor.setPosition(start + int(head));
        cursor.setPosition(start + int(former.size() - tail), QTextCursor::KeepAnchor);
        const bool isAtCursor = !own.hasSelection() && !cursor.hasSelection() && own.position() == cursor.position();
        cursor.insertText(now.mid(head, now.size() - head - tail));
        own.setKeepPositionOnInsert(false);
        if (isAtCursor)
            setTextCursor(own);
    }
    cursor.endEditBlock();
    if (this->text() != text)
        setPlainText(text);
    // Undo would take back a colleague's words. The window's own Undo takes over, and knows better.
    document()->clearUndoRedoStacks();
    scan(false);
}

void PassageTextEdit::setStory(const StoryPtr& story)
{
    const bool changesDialect = std::exchange(m_story, story)->dialect() != story->dialect();
    setPlaceholderText(story->dialect() == Dialect::Yarn ? tr("Write here. Type <<jump to lead to another node.")
                                                         : tr("Write here. Type [[ to link to another passage."));
    if (changesDialect)
        scan(false);
    else if (!m_scanTimer.isActive())
        colour();
}

void PassageTextEdit::noteChange()
{
    constexpr int longestScannedAtOnce = 50'000;
    if (m_isLoading)
        return;
    emit typed();
    if (document()->characterCount() > longestScannedAtOnce)
        m_scanTimer.start();
    else
        scan(true);
}

void PassageTextEdit::scan(bool afterTyping)
{
    m_scanTimer.stop();
    m_scanned = text().toStdString();
    m_markup = m_isCode ? Markup() : Markup::of(m_scanned, m_story->dialect());
    m_words = m_isCode ? 0 : countWords(m_markup.proseOf(m_scanned));
    colour();
    emit scanned(afterTyping);
}

void PassageTextEdit::colour()
{
    const QScopedValueRollback loading(m_isLoading, true);
    colourMarkup(*document(), m_scanned, m_markup, *m_story, palette());
}

void PassageTextEdit::selectSpan(TextSpan span, std::string_view text)
{
    const auto positionOf = [&](size_t bytes) {
        return std::min(int(toQString(text.substr(0, bytes)).size()), document()->characterCount() - 1);
    };
    QTextCursor cursor(document());
    cursor.setPosition(positionOf(span.begin));
    cursor.setPosition(positionOf(span.end), QTextCursor::KeepAnchor);
    setTextCursor(cursor);
    ensureCursorVisible();
}

QString PassageTextEdit::targetAt(const QTextCursor& cursor) const
{
    const auto byte = size_t(text().left(cursor.position()).toUtf8().size());
    QString name;
    for (const Link& link : m_markup.links) {
        const bool leadsSomewhere = !link.name.empty() && (!link.isComputed || !m_story->named(link.name).empty());
        if (leadsSomewhere && link.whole.begin <= byte && byte <= link.whole.end &&
            (name.isEmpty() || link.target.begin <= byte))
            name = toQString(link.name);
    }
    return name;
}

std::optional<NameBeingTyped> PassageTextEdit::nameBeingTyped() const
{
    const QTextCursor cursor = textCursor();
    return m_isCode || isReadOnly() || cursor.hasSelection()
               ? std::nullopt
               : NameBeingTyped::at(cursor.block().text().left(cursor.positionInBlock()));
}

void PassageTextEdit::offerNames()
{
    const auto typing = nameBeingTyped();
    if (!typing) {
        m_namesJob.cancel();
        m_completer->popup()->hide();
        return;
    }
    m_namesJob.run([story = m_story, typing = *typing](ProgressSpan) { return typing.choicesIn(*story); },
                   [this](const QStringList& names) {
                       static_cast<QStringListModel*>(m_completer->model())->setStringList(names);
                       if (names.isEmpty() || !hasFocus() || !nameBeingTyped()) {
                           m_completer->popup()->hide();
                           return;
                       }
                       QRect below = cursorRect().translated(viewport()->pos());
                       below.setWidth(260);
                       m_completer->complete(below);
                       m_completer->popup()->setCurrentIndex(m_completer->completionModel()->index(0, 0));
                   });
}

void PassageTextEdit::complete(const QString& name)
{
    const auto typing = nameBeingTyped();
    if (!typing)
        return;
    m_namesJob.cancel();
    QTextCursor cursor = textCursor();
    // In a link that is closed already, the rest of the old name goes too.
    const QString rest = cursor.block().text().mid(cursor.positionInBlock());
    const qsizetype closer = rest.indexOf(typing->closer[0]);
    const bool isClosed = closer >= 0 && !rest.left(closer).contains(u'[') && !rest.left(closer).contains(u'<') &&
                          (typing->quoting == Quoting::Bare || !rest.left(closer).contains(u')'));
    const bool keepsCloser = isClosed && !rest.mid(closer).startsWith(typing->closer);
    const int position = cursor.position();
    cursor.setPosition(position - int(typing->start.size()));
    cursor.setPosition(position + int(!isClosed     ? 0
                                      : keepsCloser ? closer
                                                    : closer + typing->closer.size()),
                       QTextCursor::KeepAnchor);
    cursor.insertText(toQString(spelledFor(typing->quoting, name.toStdString())) +
                      (keepsCloser ? QString() : typing->closer));
    setTextCursor(cursor);
}

bool PassageTextEdit::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if ((key->matches(QKeySequence::Undo) && !document()->isUndoAvailable()) ||
            (key->matches(QKeySequence::Redo) && !document()->isRedoAvailable())) {
            event->ignore();
            return false;
        }
    }
    const bool isHandled = QPlainTextEdit::event(event);
    if (event->type() == QEvent::PaletteChange && !m_scanTimer.isActive())
        colour();
    if ((event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut) &&
        static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason)
        emit focusChanged(event->type() == QEvent::FocusIn);
    return isHandled;
}

void PassageTextEdit::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const bool isReturn = key == Qt::Key_Return || key == Qt::Key_Enter;
    const bool hasControl = event->modifiers().testFlag(Qt::ControlModifier);
    if (m_completer->popup()->isVisible() && (isReturn || key == Qt::Key_Tab || key == Qt::Key_Escape)) {
        event->ignore();
        return;
    }
    const int revision = document()->revision();
    if (isReturn && hasControl) {
        if (const QString name = targetAt(textCursor()); !name.isEmpty())
            emit linkFollowed(name);
        return;
    }
    if (isReturn && !isReadOnly()) {
        const QString line = textCursor().block().text().left(textCursor().positionInBlock());
        insertPlainText(u'\n' + line.left(std::ranges::find_if_not(line, &isIndent) - line.begin()));
        ensureCursorVisible();
    } else if (key == Qt::Key_Tab && !hasControl && !isReadOnly() && m_story->dialect() == Dialect::Yarn) {
        insertPlainText(QStringLiteral("    ")); // Yarn refuses tabs mixed with spaces
    } else if (key == Qt::Key_Space && hasControl) {
        return offerNames();
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
    if (m_completer->popup()->isVisible() || (document()->revision() != revision && !hasControl))
        offerNames();
}

void PassageTextEdit::mouseReleaseEvent(QMouseEvent* event)
{
    QPlainTextEdit::mouseReleaseEvent(event);
    if (event->button() != Qt::LeftButton || !event->modifiers().testFlag(Qt::ControlModifier))
        return;
    if (const QString name = targetAt(cursorForPosition(event->pos())); !name.isEmpty())
        emit linkFollowed(name);
}

void PassageTextEdit::wheelEvent(QWheelEvent* event)
{
    if (!event->modifiers().testFlag(Qt::ControlModifier) || event->angleDelta().y() == 0)
        return QPlainTextEdit::wheelEvent(event);
    setTextSize(fontInfo().pointSize() + (event->angleDelta().y() > 0 ? 1 : -1));
    QSettings().setValue(textSizeSetting, fontInfo().pointSize());
}

void PassageTextEdit::contextMenuEvent(QContextMenuEvent* event)
{
    QMenu* menu = createStandardContextMenu();
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const QString name = targetAt(cursorForPosition(event->pos())); !name.isEmpty()) {
        const QString verb = m_story->named(name.toStdString()).empty() ? tr("Create %1") : tr("Go to %1");
        auto* follow = new QAction(withoutMnemonics(verb.arg(inQuotes(name))) + u'\t' +
                                       QKeySequence(Qt::CTRL | Qt::Key_Return).toString(QKeySequence::NativeText),
                                   menu);
        connect(follow, &QAction::triggered, this, [this, name] { emit linkFollowed(name); });
        menu->insertAction(menu->insertSeparator(menu->actions().value(0)), follow);
    }
    menu->popup(event->globalPos());
}

} // namespace skein
