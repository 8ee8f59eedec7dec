#include "ui/import/link_list.h"

#include "model/display/display_text.h"
#include "storage/wording.h"
#include "ui/import/choice_box.h"
#include "ui/widgets/plain_widgets.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>

namespace skein {

LinkList::LinkList()
{
    setObjectName("links");
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
}

void LinkList::present(TableMapping* mapping)
{
    m_mapping = mapping;
    // One of its widgets may be the caller.
    if (QWidget* former = takeWidget())
        former->deleteLater();
    if (!mapping)
        return;
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(0, 0, 6, 0);
    auto* grid = new QGridLayout;
    layout->addWidget(plainLabel(mapping->links.empty() ? tr("Each row makes no edge")
                                                        : counted(mapping->links.size(), tr("Each row makes an edge"),
                                                                  tr("Each row makes %1 edges")),
                                 "strong"));
    layout->addLayout(grid);
    const QStringList titles = {tr("From"), tr("Type"), tr("To")};
    for (int at = 0; at < titles.size() && !mapping->links.empty(); ++at) {
        grid->addWidget(plainLabel(titles[at], "faint"), 0, at);
        grid->setColumnStretch(at, 1);
    }
    for (int link = 0; link < int(mapping->links.size()); ++link)
        addLinkRow(*grid, link);
    QPushButton* add = pushButton("addLink", tr("Add an Edge"), [this] { addLink(); });
    add->setAutoDefault(false);
    add->setEnabled(mapping->columns.size() >= 2);
    layout->addWidget(add, 0, Qt::AlignLeft);

    auto* labels = new QFormLayout;
    for (const int column : mapping->keyColumns()) {
        auto* label = new QLineEdit(mapping->columns[column].label);
        label->setObjectName(QStringLiteral("label%1").arg(column));
        label->setPlaceholderText(tr("Such as Person or Company (optional)"));
        label->setAccessibleName(tr("Label of %1").arg(mapping->columns[column].name));
        QLabel* name = plainLabel(onOneLine(mapping->columns[column].name, 24));
        name->setObjectName("columnName");
        labels->addRow(name, label);
        connect(label, &QLineEdit::textEdited, this, [this, column](const QString& text) {
            m_mapping->columns[column].label = text;
            emit wordsChanged();
        });
    }
    layout->addSpacing(6);
    if (mapping->isUsed())
        layout->addWidget(plainLabel(tr("Labels for the nodes"), "strong"));
    layout->addLayout(labels);
    layout->addStretch();
    setWidget(content);
}

void LinkList::addLinkRow(QGridLayout& grid, int link)
{
    const auto isGivenBy = [&](ColumnUse::Role role) {
        return std::any_of(m_mapping->columns.begin(), m_mapping->columns.end(), [&](const ColumnUse& use) {
            return use.role == role && (use.owner == link || use.owner == ColumnUse::everyLink);
        });
    };
    const bool hasTypeColumn = isGivenBy(ColumnUse::Role::EdgeType);
    auto* type = new QLineEdit(hasTypeColumn ? tr("From its column") : m_mapping->links[link].type);
    type->setObjectName(QStringLiteral("type%1").arg(link));
    type->setAccessibleName(tr("Type"));
    type->setPlaceholderText(LinkRule().type);
    type->setEnabled(!hasTypeColumn);
    connect(type, &QLineEdit::textEdited, this, [this, link](const QString& text) {
        m_mapping->links[link].type = text;
        emit wordsChanged();
    });
    auto* arrow = new QCheckBox(tr("Arrow"));
    arrow->setChecked(m_mapping->links[link].isDirected);
    arrow->setEnabled(!isGivenBy(ColumnUse::Role::EdgeDirection));
    connect(arrow, &QCheckBox::clicked, this, [this, link](bool isDirected) {
        m_mapping->links[link].isDirected = isDirected;
        emit wordsChanged();
    });
    QWidget* remove = iconButton("removeLink", "close", tr("Remove this edge"), [this, link] {
        m_mapping->removeLink(link);
        emit linksChanged();
    });
    int place = 0;
    for (QWidget* widget : std::initializer_list<QWidget*>{endChoice(link, &LinkRule::from), type,
                                                           endChoice(link, &LinkRule::to), arrow, remove})
        grid.addWidget(widget, link + 1, place++);
}

QWidget* LinkList::endChoice(int link, int LinkRule::* end)
{
    const bool isStart = end == &LinkRule::from;
    auto* box = new ChoiceBox((isStart ? "from" : "to") + QString::number(link), isStart ? tr("From") : tr("To"));
    QStringList names;
    for (const ColumnUse& use : m_mapping->columns)
        names << onOneLine(use.name, 40);
    box->addItems(names);
    box->setCurrentIndex(m_mapping->links[link].*end);
    connect(box, &QComboBox::activated, this, [this, link, end](int column) {
        m_mapping->moveEnd(link, end, column);
        emit linksChanged();
    });
    return box;
}

void LinkList::addLink()
{
    const std::vector<int> nodes = m_mapping->keyColumns();
    const int from = nodes.empty() ? 0 : nodes.front();
    const auto isLinked = [this](int column) {
        return std::any_of(m_mapping->links.begin(), m_mapping->links.end(),
                           [&](const LinkRule& link) { return link.from == column || link.to == column; });
    };
    // A node that has no edge yet is likelier to be meant than any other column.
    std::vector<int> candidates = nodes;
    for (int column = 0; column < int(m_mapping->columns.size()); ++column)
        candidates.push_back(column);
    const auto to = std::find_if(candidates.begin(), candidates.end(),
                                 [&](int column) { return column != from && !isLinked(column); });
    m_mapping->addLink({from, to != candidates.end() ? *to : from == 0 ? 1 : 0});
    emit linksChanged();
}

} // namespace skein
