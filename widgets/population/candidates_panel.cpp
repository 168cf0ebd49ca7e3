#include "population/candidates_panel.h"

#include "common/record_list.h"
#include "common/wording.h"
#include "session/selection.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

namespace warpsmith::ui {
namespace {

class CandidateModel : public RecordModel {
    Q_DECLARE_TR_FUNCTIONS(CandidateModel)

public:
    enum Column { Id, Result, Summary };

    CandidateModel(const Study& study, QObject* parent)
        : RecordModel({tr("#"), tr("Result"), tr("Change")}, parent), study_(study) {}

    void catchUp(std::optional<int> pinned, const Candidate* best) {
        pinned_ = pinned;
        best_ = best ? best->id : -1;
        refresh();
    }

protected:
    int records() const override { return static_cast<int>(study_.candidates().size()); }

    Cell cell(int id, int column) const override {
        const Evaluation* evaluation = study_.evaluationOf(id);
        if (column == Id) {
            return {QString::number(id), Tone::Quiet};
        }
        if (column == Summary) {
            const QString summary = Wording::summary(study_.candidates().at(id));
            return id == pinned_ ? Cell{tr("Baseline: %1").arg(summary), Tone::Warning}
                                 : Cell{summary};
        }
        if (id == best_) {
            return {Wording::outcome(evaluation) + " ★", Tone::Best, true};
        }
        const bool correct = evaluation && evaluation->correct();
        return {Wording::outcome(evaluation), correct ? Tone::Plain : verdictTone(evaluation)};
    }

    QString tip(int id) const override {
        const Candidate& candidate = study_.candidates().at(id);
        QStringList lines{Wording::summary(candidate)};
        if (id > 0) {
            lines << Wording::origin(study_, candidate);
        }
        if (const QString reach = Wording::reach(study_.evaluationOf(id)); !reach.isEmpty()) {
            lines << reach;
        }
        if (id == best_) {
            lines << tr("The best so far. A tie goes to the earlier candidate.");
        }
        return lines.join(u'\n');
    }

private:
    const Study& study_;
    int best_ = -1;
    std::optional<int> pinned_;
};

} // namespace

CandidatesPanel::CandidatesPanel(Selection& selection) {
    auto* model = new CandidateModel(selection.study(), this);
    auto* list = new RecordList("candidates", model, CandidateModel::Summary);
    list->setAccessibleName(tr("Candidates"));
    QAction* best =
        makeAction(this, "best", tr("Best"), tr("Select the fastest correct candidate"), "Ctrl+B");
    QAction* follow = makeAction(this, "follow", tr("Follow newest"),
                                 tr("Select each new candidate as it arrives"), "Ctrl+N");
    follow->setCheckable(true);
    QAction* pin =
        makeAction(this, "pinBaseline", tr("Baseline"),
                   tr("Pin this candidate, so that every panel compares with it"), "Ctrl+P");
    pin->setCheckable(true);

    auto* header = new QHBoxLayout;
    header->addWidget(headingLabel(tr("Candidates")), 1);
    header->addWidget(actionButton(best));
    header->addWidget(actionButton(follow));
    header->addWidget(actionButton(pin));
    QBoxLayout* layout = panelLayout(this);
    layout->addLayout(header);
    layout->addWidget(list);

    const auto refresh = [=, &selection] {
        model->catchUp(selection.pinned(), selection.best());
        list->mark(selection.candidate().id);
        best->setEnabled(selection.best() != nullptr);
        follow->setChecked(selection.following());
        pin->setChecked(selection.pinned() == selection.candidate().id);
    };
    connect(&selection, &Selection::changed, this, refresh);
    connect(list, &RecordList::picked, &selection, &Selection::pickCandidate);
    connect(follow, &QAction::triggered, &selection, &Selection::setFollowing);
    connect(pin, &QAction::triggered, this, [&selection](bool on) {
        selection.pin(on ? std::optional(selection.candidate().id) : std::nullopt);
    });
    connect(best, &QAction::triggered, this,
            [&selection] { selection.pickCandidate(selection.best()->id); });
    refresh();
}

} // namespace warpsmith::ui
