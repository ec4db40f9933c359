// The bundle holds session.R as text.
declare const text: string;
export default text;
