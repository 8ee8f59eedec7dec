#include "ui/find/find_form.h"

#include "model/display/display_text.h"
#include "storage/wording.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

namespace skein {

namespace {

Name chosenName(const QComboBox& box)
{
    return Name(box.currentData().toString().toStdString());
}

/// Replaces all but the first item, which means none.
void refill(QComboBox& box, const QStringList& names)
{
    const QSignalBlocker quiet(box);
    const QString chosen = box.currentData().toString();
    box.model()->removeRows(1, box.count() - 1);
    for (const QString& name : chosen.isEmpty() || names.contains(chosen) ? names : names + QStringList{chosen})
        box.addItem(onOneLine(name), name);
    box.setCurrentIndex(std::max(box.findData(chosen), 0));
}

} // namespace

FindForm::FindForm()
    : m_rows(new QFormLayout(this)), m_mode(choice("findMode", tr("What to find"),
                                                   {tr("Nodes"), tr("Edges"), tr("Around a node, nearest first"),
                                                    tr("Around a node, branch by branch"), tr("Shortest paths"),
                                                    tr("All paths"), tr("Lightest path"), tr("Shared neighbours")})),
      m_sort(choice("findSort", tr("Sort by"), {tr("Nothing")})),
      m_order(choice("findOrder", tr("Order"), {tr("Lowest first"), tr("Highest first")})),
      m_weight(choice("findWeight", tr("Weight"), {tr("Choose a property…")})),
      m_direction(choice("findDirection", tr("Direction"),
                         {tr("Either way"), tr("Along the arrows"), tr("Against the arrows")})),
      m_labelOrType(choice("findType", tr("Label or type"), {tr("Any")})), m_depth(new QSpinBox)
{
    constexpr int mostConditions = 3;
    m_depth->setObjectName("findDepth");
    m_depth->setRange(1, 99);
    m_depth->setValue(3);
    m_rows->setContentsMargins(10, 4, 8, 4);
    m_rows->setVerticalSpacing(4);
    m_rows->addRow(tr("Find"), m_mode);
    m_rows->addRow(tr("Label"), m_labelOrType);
    for (int added = 0; added < mostConditions; ++added)
        addCondition();
    m_rows->addRow(tr("Sort by"), m_sort);
    m_rows->addRow(QString(), m_order);
    m_rows->addRow(tr("Weight"), m_weight);
    m_rows->addRow(tr("Going"), m_direction);
    m_rows->addRow(tr("Steps"), m_depth);
    std::vector<QWidget*> inOrder{m_mode, m_labelOrType};
    for (const ConditionRow& row : m_conditions)
        inOrder.insert(inOrder.end(), {row.key, row.test, row.text});
    inOrder.insert(inOrder.end(), {m_sort, m_order, m_weight, m_direction, m_depth});
    for (size_t at = 1; at < inOrder.size(); ++at)
        setTabOrder(inOrder[at - 1], inOrder[at]);
    setFocusProxy(m_mode);

    connect(m_depth, &QSpinBox::valueChanged, this, &FindForm::follow);
    for (const QComboBox* box : findChildren<QComboBox*>()) {
        connect(box, &QComboBox::currentIndexChanged, this, [this, box] { box == m_mode ? reset() : follow(); });
    }
    follow();
}

QComboBox* FindForm::choice(const char* name, const QString& accessibleName, const QStringList& items)
{
    auto* box = new QComboBox(this);
    box->setObjectName(name);
    box->setAccessibleName(accessibleName);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    box->addItems(items);
    return box;
}

void FindForm::addCondition()
{
    const ConditionRow row{choice("findKey", tr("Property"), {tr("Choose a property…")}),
                           choice("findTest", tr("Test"), Condition::testNames()), new QLineEdit};
    row.text->setObjectName("findValue");
    row.text->setAccessibleName(tr("Value"));
    row.test->setMinimumContentsLength(5);
    row.test->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    connect(row.text, &QLineEdit::textChanged, this, &FindForm::follow);
    auto* both = new QWidget;
    auto* line = new QHBoxLayout(both);
    line->setContentsMargins({});
    line->setSpacing(4);
    line->addWidget(row.test);
    line->addWidget(row.text, 1);
    m_rows->addRow(m_conditions.empty() ? tr("Where") : tr("and"), row.key);
    m_rows->addRow(QString(), both);
    m_conditions.push_back(row);
}

void FindForm::reset()
{
    for (QComboBox* box : findChildren<QComboBox*>()) {
        const QSignalBlocker quiet(box);
        box->setCurrentIndex(box == m_mode ? box->currentIndex() : 0);
    }
    for (const ConditionRow& row : m_conditions)
        row.text->clear();
    follow();
}

void FindForm::follow()
{
    bool isOffered = isFiltering();
    for (const ConditionRow& row : m_conditions) {
        const bool isInUse = isFiltering() && row.key->currentIndex() > 0;
        m_rows->setRowVisible(row.key, isOffered || isInUse);
        m_rows->setRowVisible(row.text->parentWidget(), isInUse);
        row.text->setEnabled(Condition::Test(row.test->currentIndex()) < Condition::Test::IsSet);
        isOffered = isInUse;
    }
    static_cast<QLabel*>(m_rows->labelForField(m_labelOrType))
        ->setText(mode() == Mode::Nodes ? tr("Label") : tr("Type"));
    m_rows->setRowVisible(m_sort, isFiltering());
    m_rows->setRowVisible(m_order, isFiltering() && m_sort->currentIndex() > 0);
    m_rows->setRowVisible(m_direction, !isFiltering());
    m_rows->setRowVisible(m_weight, mode() == Mode::LightestPath);
    m_rows->setRowVisible(m_depth, !isFiltering() && (mode() < Mode::ShortestPaths || mode() == Mode::AllPaths));
    emit changed();
}

FindForm::Mode FindForm::mode() const
{
    return Mode(m_mode->currentIndex());
}

ElementFilter FindForm::filter() const
{
    ElementFilter filter{kind(), chosenName(*m_labelOrType)};
    for (const ConditionRow& row : m_conditions) {
        if (row.key->currentIndex() > 0 && (!row.text->text().isEmpty() || !row.text->isEnabled()))
            filter.conditions.push_back(
                {chosenName(*row.key), Condition::Test(row.test->currentIndex()), row.text->text()});
    }
    if (m_sort->currentIndex() > 0)
        filter.order = {{TableColumn::Source::Property, chosenName(*m_sort)}, m_order->currentIndex() == 1};
    return filter;
}

Walk FindForm::walk() const
{
    return {Walk::Direction(m_direction->currentIndex()),
            std::vector<Name>(m_labelOrType->currentIndex() > 0 ? 1 : 0, chosenName(*m_labelOrType)),
            mode() == Mode::ShortestPaths ? UINT32_MAX : uint32_t(m_depth->value())};
}

Name FindForm::weight() const
{
    return chosenName(*m_weight);
}

void FindForm::offer(const QStringList& labelsOrTypes, const std::vector<Name>& keys)
{
    QStringList names;
    for (const Name key : keys) {
        if (key != keys::directed())
            names << toQString(key.text());
    }
    names.sort(Qt::CaseInsensitive);
    refill(*m_labelOrType, labelsOrTypes);
    refill(*m_sort, names);
    refill(*m_weight, names);
    for (const ConditionRow& row : m_conditions)
        refill(*row.key, names);
}

} // namespace skein
