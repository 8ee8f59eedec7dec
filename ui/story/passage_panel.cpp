#include "ui/story/passage_panel.h"

#include "model/story/linking.h"
#include "model/story/writing/passage_edits.h"
#include "storage/wording.h"
#include "ui/action_registry.h"
#include "ui/icons.h"
#include "ui/story/rename_dialog.h"

#include <QBoxLayout>
#include <QLineEdit>

namespace skein {

namespace {

QLineEdit* headingField(const char* name, const QString& accessibleName)
{
    auto* field = new QLineEdit;
    field->setObjectName(name);
    field->setAccessibleName(accessibleName);
    return field;
}

/// What the writer is typing stays.
void showInField(QLineEdit& field, const QString& text, bool isEditable)
{
    field.setReadOnly(!isEditable);
    if (field.isModified() || field.text() == text)
        return;
    field.setText(text);
    field.setCursorPosition(0);
}

} // namespace

PassagePanel::PassagePanel(Document& document, const TeamWatch& team)
    : m_document(document), m_watch(StoryWatch::of(document)), m_draft(document, team), m_body(new QWidget),
      m_emptyState(new EmptyState(this)), m_name(headingField("passageName", tr("Name of the passage"))),
      m_tags(headingField("passageTags", tr("Tags"))), m_text(new PassageTextEdit),
      m_create(pushButton("panelButton", {}, [this] { createLinkedPassage(m_document, m_missing, m_node); })),
      m_words(plainLabel({}, "faint"))
{
    m_words->setObjectName("wordCount");
    m_words->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_create->setIcon(icon("add"));
    m_create->setToolTip(
        tr("This link leads to no passage yet. Ctrl+Enter on a link creates its passage and goes there."));
    m_create->setFocusPolicy(Qt::TabFocus);
    auto* footer = new QHBoxLayout;
    footer->setContentsMargins(14, 4, 8, 4);
    footer->addStrut(m_create->sizeHint().height());
    footer->addWidget(m_words, 1);
    footer->addWidget(m_create);
    auto* body = new QVBoxLayout(m_body);
    body->setContentsMargins({});
    body->setSpacing(0);
    body->addLayout(makeHeading());
    body->addWidget(m_text, 1);
    body->addLayout(footer);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_body);
    layout->addWidget(m_emptyState);
    setFocusProxy(m_text);

    connect(m_text, &PassageTextEdit::typed, this, [this] { m_draft.type(m_text->text()); });
    connect(m_text, &PassageTextEdit::scanned, this, &PassagePanel::presentLinks);
    connect(m_text, &PassageTextEdit::linkFollowed, this, &PassagePanel::follow);
    connect(m_text, &PassageTextEdit::focusChanged, this, [this](bool hasFocus) {
        if (!hasFocus)
            m_draft.endBurst();
        else if (m_document.isEditable())
            emit writingBegins();
    });
    connect(&m_draft, &PassageDraft::merged, this, [this] { m_text->takeIn(m_draft.text()); });
    connect(&document, &Document::storeChanged, this, [this] { m_node = m_loaded = m_edgeToShow = noIndex; });
    connect(&document, &Document::selectionChanged, this, &PassagePanel::followSelection);
    for (const auto signal : {&Document::graphChanged, &Document::showingChanged, &Document::noticesChanged})
        connect(&document, signal, this, &PassagePanel::present);
    connect(&m_watch, &StoryWatch::changed, this, [this] {
        m_text->setStory(m_watch.story());
        if (m_node == noIndex && m_watch.isCurrent())
            m_node = m_watch.story()->start();
        present();
        presentLinks(false);
    });
    present();
}

QLayout* PassagePanel::makeHeading()
{
    const auto toggle = [this](const char* name, const char* iconName, const QString& text, const QString& tip,
                               const std::function<void()>& run) {
        QToolButton* button = iconButton(name, iconName, text, [this, run] {
            run();
            presentMarks();
        });
        button->setCheckable(true);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setToolTip(tip);
        return button;
    };
    const auto mark = [this](Name key, bool isSet) {
        markPassages(m_document, ElementRef{Kind::Node, m_node}, key, isSet);
    };
    m_start = toggle("passageStart", "play", tr("Start"), tr("The story starts here"),
                     [this] { markStart(m_document, m_node); });
    m_entry = toggle("passageEntry", "entry", tr("Entry"), tr("The game or a script may come here without a link"),
                     [this, mark] { mark(keys::entry(), m_entry->isChecked()); });
    m_ending = toggle("passageEnding", "flag", tr("Ending"), tr("The story is meant to stop here"),
                      [this, mark] { mark(keys::ending(), m_ending->isChecked()); });
    m_tags->setPlaceholderText(tr("Tags, with spaces between"));
    for (QLineEdit* field : {m_name, m_tags}) {
        connect(field, &QLineEdit::editingFinished, this, [this, field] {
            if (!field->isModified())
                return;
            field->setModified(false);
            if (!isLivePassage(*m_document.graph(), m_loaded))
                return;
            if (field == m_tags)
                return setTags(m_document, m_loaded, field->text());
            askToRename(*window(), m_document, m_loaded, field->text().trimmed());
            // The name stays as it is unless the writer agrees.
            QMetaObject::invokeMethod(this, &PassagePanel::present, Qt::QueuedConnection);
        });
    }
    auto* marks = new QHBoxLayout;
    marks->setSpacing(2);
    marks->addWidget(m_tags, 1);
    for (QToolButton* button : {m_start, m_entry, m_ending})
        marks->addWidget(button);
    auto* heading = new QVBoxLayout;
    heading->setContentsMargins(8, 0, 8, 6);
    heading->setSpacing(0);
    heading->addWidget(m_name);
    heading->addLayout(marks);
    return heading;
}

void PassagePanel::followSelection()
{
    const Snapshot& graph = *m_document.graph();
    const ElementRef chosen = m_document.selection().single();
    const bool isArrow = chosen.kind == Kind::Edge && graph.isLive(chosen) && isLinkEdge(graph, graph.version(chosen));
    m_edgeToShow = isArrow ? chosen.index : noIndex;
    if (isArrow || (chosen.kind == Kind::Node && isLivePassage(graph, chosen.index)))
        m_node = isArrow ? graph.version(chosen).from : chosen.index;
    present();
}

void PassagePanel::showPlace(const Story& story, Index passage, TextSpan span)
{
    if (!isLivePassage(*m_document.graph(), passage))
        return;
    m_node = passage;
    present();
    if (!span.isEmpty())
        m_text->selectSpan(span, story.passageAt(passage)->text);
}

void PassagePanel::present()
{
    const Snapshot& graph = *m_document.graph();
    const bool isEditable = m_document.isEditable();
    const bool isThere = holdsStory(graph) && isLivePassage(graph, m_node);
    // What is being typed into a passage that a colleague has deleted brings it back.
    if (!isThere && isEditable && m_node == m_draft.passage() && m_draft.isPending())
        return m_draft.endBurst();
    const Index shown = isThere ? m_node : noIndex;
    if (shown != m_loaded) {
        for (QLineEdit* field : {m_name, m_tags})
            emit field->editingFinished();
    }
    const Index before = m_draft.passage();
    m_draft.open(isEditable ? shown : noIndex);
    m_body->setVisible(isThere);
    if (!isThere) {
        m_emptyState->present("passage", tr("No passage is open"),
                              tr("Click a card to write in it, or double-click an empty spot on the map to add one."));
        m_loaded = noIndex;
        return;
    }
    m_emptyState->hide();
    const ContentView content = graph.content({Kind::Node, m_node});
    QStringList tags;
    for (const std::string_view tag : passageTags(content))
        tags << toQString(tag);
    showInField(*m_name, toQString(passageName(content)), isEditable);

    showInField(*m_tags, tags.join(u' '), isEditable);
    if (m_text->isReadOnly() == isEditable)
        m_text->setReadOnly(!isEditable);
    const bool isOther = std::exchange(m_loaded, m_node) != m_node;
    const bool changesKind = std::exchange(m_isCode, holdsCode(content)) != holdsCode(content);
    if (isOther || changesKind || !isEditable || before != m_node) {
        const QString text = isEditable ? m_draft.text() : toQString(passageText(content));
        if (isOther || changesKind || text != m_text->text())
            m_text->load(text, m_isCode);
    }
    presentMarks();

    if (m_edgeToShow != noIndex && m_watch.isCurrent()) {
        const ElementRef edge{Kind::Edge, std::exchange(m_edgeToShow, noIndex)};
        const Story& story = *m_watch.story();
        if (const Link* link = graph.isLive(edge) ? linkOf(story, edge.index) : nullptr)
            m_text->selectSpan(link->whole, story.passageAt(graph.version(edge).from)->text);
    }
}

void PassagePanel::presentMarks()
{
    const Story& story = *m_watch.story();
    const Story::Passage* passage = story.passageAt(m_node);
    m_start->setChecked(passage && story.start() == m_node);
    m_entry->setChecked(passage && passage->isEntry);
    m_ending->setChecked(passage && passage->isEnding);
    for (QToolButton* button : {m_start, m_entry, m_ending})
        button->setEnabled(m_document.isEditable());
}

void PassagePanel::presentLinks(bool afterTyping)
{
    const Story& story = *m_watch.story();
    std::vector<std::pair<Index, LinkKind>> arrows;
    m_missing.clear();
    bool isInLink = false;
    const size_t cursor = m_text->byteAt(m_text->textCursor());
    for (const Link& link : m_text->markup().links) {
        isInLink |= link.whole.begin < cursor && cursor < link.whole.end;
        if (link.name.empty())
            continue;
        const auto targets = story.named(link.name);
        arrows.emplace_back(targets.empty() ? noIndex : targets[0], link.kind);
        if (targets.empty() && !link.isComputed && (m_missing.isEmpty() || link.whole.begin < cursor))
            m_missing = toQString(link.name);
    }
    std::ranges::sort(arrows);
    if (std::exchange(m_arrows, arrows) != arrows && afterTyping)
        isInLink ? m_draft.hurry() : m_draft.endBurst();
    m_create->setVisible(!m_missing.isEmpty() && m_document.isEditable());
    m_create->setText(
        tr("Create %1").arg(withoutMnemonics(inQuotes(fontMetrics().elidedText(m_missing, Qt::ElideRight, 110)))));
    const Story::Passage* stored = story.passageAt(m_node);
    const size_t words = m_text->wordCount();
    m_words->setText(tr("%1 · %2 in the story")
                         .arg(counted(words, tr("%1 word"), tr("%1 words")),
                              groupedNumber(story.wordCount() - (stored ? stored->words : 0) + words)));
}

void PassagePanel::follow(const QString& name)
{
    m_draft.endBurst();
    if (const auto targets = m_watch.story()->named(name.toStdString()); !targets.empty())
        return m_document.reveal(ElementRef{Kind::Node, targets[0]});
    createLinkedPassage(m_document, name, m_node, [&document = m_document](const Commit& commit) {
        document.select(commit.after->find(Kind::Node, commit.written.changes().front().id));
    });
}

} // namespace skein
