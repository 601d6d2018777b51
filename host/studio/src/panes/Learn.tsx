import { capitalised, Segments } from "../controls";
import { TOPICS, topic } from "../state/place";
import "./learn/learn.css";
import { Race } from "./learn/Race";
import { Solutions } from "./learn/Solutions";
import { Steps } from "./learn/Steps";

const PANES = { steps: Steps, race: Race, solutions: Solutions };

export function Learn() {
  const Topic = PANES[topic.value];
  return (
    <>
      <Segments
        label="Topic"
        options={TOPICS.map((name) => [name, capitalised(name)])}
        value={topic.value}
        onChange={(chosen) => {
          topic.value = chosen;
        }}
      />
      <Topic />
    </>
  );
}
