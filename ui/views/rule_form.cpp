#include "ui/views/rule_form.h"

#include "model/display/display_text.h"
#include "storage/exchange/provenance.h"
#include "storage/wording.h"
#include "ui/drawing/node_icons.h"
#include "ui/icons.h"

namespace skein {

namespace {

constexpr int kindRole = Qt::UserRole + 1;

void chooseOrAdd(QComboBox& box, const QVariant& data)
{
    if (box.findData(data) < 0)
        box.addItem(onOneLine(data.toString()), data);
    box.setCurrentIndex(box.findData(data));
}

} // namespace

QIcon colourSwatch(std::optional<Rgb> colour)
{
    QPixmap picture(32, 32);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(colour ? QPen(Qt::NoPen) : QPen(Qt::gray, 2));
    painter.setBrush(colour ? QBrush(QColor(*colour)) : QBrush());
    painter.drawEllipse(4, 4, 24, 24);
    return picture;
}

RuleForm::RuleForm(QWidget* parent, const Snapshot& graph, const PerKind<QStringList>& sorts, const StyleRule& rule)
    : FormDialog(parent, "ruleForm", tr("Style rule"), tr("Save")), m_id(rule.id)
{
    for (const Kind kind : {Kind::Node, Kind::Edge}) {
        m_keys[kind] = graph.propertyKeys(kind);
        QStringList offered = QStringList(QString()) + sorts[kind];
        if (const QString own = toQString(rule.filter.labelOrType.text());
            kind == rule.filter.kind && !offered.contains(own))
            offered << own;
        for (const QString& sort : offered) {
            const bool isNode = kind == Kind::Node;
            m_sort->addItem(icon(isNode ? "node" : "edge"),
                            !sort.isEmpty() ? onOneLine(sort)
                            : isNode        ? tr("All nodes")
                                            : tr("All edges"),
                            sort);
            m_sort->setItemData(m_sort->count() - 1, int(kind), kindRole);
            if (kind == rule.filter.kind && sort.toStdString() == rule.filter.labelOrType.text())
                m_sort->setCurrentIndex(m_sort->count() - 1);
        }
    }
    m_test->addItems(Condition::testNames());
    m_value->setObjectName("ruleValue");
    m_value->setAccessibleName(tr("Value"));
    m_test->setAccessibleName(tr("Test"));
    m_colour->addItem(colourSwatch({}), tr("As it is"), QString());
    for (const auto& [title, colour] : std::initializer_list<std::pair<QString, Rgb>>{{tr("Red"), 0xd7263d},
                                                                                      {tr("Orange"), 0xf47b20},
                                                                                      {tr("Yellow"), 0xe6c229},
                                                                                      {tr("Green"), 0x3c9d2f},
                                                                                      {tr("Teal"), 0x0e9aa7},
                                                                                      {tr("Blue"), 0x2850e0},
                                                                                      {tr("Purple"), 0x9b3fc4},
                                                                                      {tr("Pink"), 0xef4fa6},
                                                                                      {tr("Brown"), 0x8c5a2b},
                                                                                      {tr("Slate"), 0x4a5362}})
        m_colour->addItem(colourSwatch(colour), title, toQString(colourText(colour)));
    for (const NodeIcon& one : nodeIcons())
        m_icon->addItem(*one.name ? icon(one.name) : colourSwatch({}), QObject::tr(one.title), QString(one.name));
    for (const auto& [title, scale] :
         {std::pair(tr("As it is"), 1.0), {tr("Smaller"), 0.6}, {tr("Larger"), 1.6}, {tr("Much larger"), 2.5}})
        m_size->addItem(title, scale);
    offerProperties();
    for (const Condition& condition : rule.filter.conditions) {
        chooseOrAdd(*m_property, toQString(condition.key.text()));
        m_test->setCurrentIndex(int(condition.test));
        m_value->setText(condition.text);
    }
    chooseOrAdd(*m_colour, rule.colour ? toQString(colourText(*rule.colour)) : QString());
    chooseOrAdd(*m_icon, toQString(rule.icon));
    chooseOrAdd(*m_size, rule.scale);

    auto* test = new QHBoxLayout;
    test->addWidget(m_test);
    test->addWidget(m_value, 1);
    m_rows->addRow(tr("&For"), m_sort);
    m_rows->addRow(tr("&Where"), m_property);
    m_rows->addRow(QString(), test);
    m_rows->addRow(tr("&Colour"), m_colour);
    m_rows->addRow(tr("&Icon"), m_icon);
    m_rows->addRow(tr("Si&ze"), m_size);
    body().addLayout(m_rows);
    m_sort->setFocus();
    connect(m_sort, &QComboBox::currentIndexChanged, this, &RuleForm::offerProperties);
    for (const QComboBox* box : findChildren<QComboBox*>())
        connect(box, &QComboBox::currentIndexChanged, this, &RuleForm::follow);
    follow();
}

QComboBox* RuleForm::choice(const char* name)
{
    auto* box = new QComboBox(this);
    box->setObjectName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(8);
    return box;
}

void RuleForm::offerProperties()
{
    const QSignalBlocker quiet(m_property);
    const QVariant chosen = m_property->currentData();
    m_property->clear();
    for (const Name key : m_keys[Kind(m_sort->currentData(kindRole).toInt())]) {
        if (!isProvenanceKey(key) && key != keys::directed())
            m_property->addItem(displayKey(key), toQString(key.text()));
    }
    m_property->model()->sort(0);
    m_property->insertItem(0, tr("Whatever their properties"), QString());
    m_property->setCurrentIndex(std::max(m_property->findData(chosen), 0));
}

void RuleForm::follow()
{
    const StyleRule made = rule();
    m_test->setEnabled(!made.filter.conditions.empty());
    m_value->setEnabled(m_test->isEnabled() && made.filter.conditions[0].test < Condition::Test::IsSet);
    m_icon->setEnabled(made.filter.kind == Kind::Node);
    m_size->setEnabled(made.filter.kind == Kind::Node);
    setAcceptable(made.colour || !made.icon.empty() || made.scale != 1);
}

StyleRule RuleForm::rule() const
{
    const auto textIn = [](const QComboBox* box) { return box->currentData().toString().toStdString(); };
    StyleRule rule{
        m_id, {Kind(m_sort->currentData(kindRole).toInt()), Name(textIn(m_sort))}, parseColour(textIn(m_colour))};
    if (m_property->currentIndex() > 0)
        rule.filter.conditions.push_back(
            {Name(textIn(m_property)), Condition::Test(m_test->currentIndex()), m_value->text()});
    if (rule.filter.kind == Kind::Node) {
        rule.icon = textIn(m_icon);
        rule.scale = m_size->currentData().toDouble();
    }
    return rule;
}

} // namespace skein
